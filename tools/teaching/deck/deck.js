// Shows one slide at a time. The address holds its number, so a reload keeps the place.

const pages = [...document.querySelectorAll("article")];
let place = 0;
let speaker = null; // a second window, for the notes

function show(wanted) {
  place = Math.min(Math.max(wanted, 0), pages.length - 1);
  pages.forEach((page, number) => (page.inert = number !== place));
  document.querySelector("#place").textContent = `${place + 1} / ${pages.length}`;
  location.replace(`#${place + 1}`);
  if (speaker && !speaker.closed) {
    const parts = pages[place].querySelectorAll("h1, h2:first-child, .notes");
    speaker.document.body.replaceChildren(parts[0].cloneNode(true), parts[1].cloneNode(true));
    speaker.scrollTo(0, 0);
  }
}

function fit() {
  const share = document.body.classList.contains("with-notes") ? 0.6 : 1;
  const zoom = Math.min(pages[0].clientWidth / 1280, (share * pages[0].clientHeight) / 720);
  for (const page of pages) page.firstElementChild.style.zoom = zoom;
}

const actions = {
  on() {
    if (pages[place].matches(":not(.answered):has(.later)")) pages[place].classList.add("answered");
    else show(place + 1);
  },
  back() {
    pages[place].classList.remove("answered");
    show(place - 1);
  },
  first: () => show(0),
  last: () => show(pages.length - 1),
  notes() {
    document.body.classList.toggle("with-notes");
    fit();
  },
  speaker() {
    speaker?.close();
    speaker = window.open("", "", "popup,width=760,height=700");
    if (!speaker) return alert("Allow this page to open a window, then try again.");
    speaker.document.title = `Notes: ${document.title}`;
    speaker.document.head.append(document.querySelector("style").cloneNode(true));
    speaker.document.body.style.padding = "0 16px";
    speaker.addEventListener("keydown", press);
    show(place);
  },
  full: () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()),
};
const keys = {
  " ": "on", ArrowRight: "on", PageDown: "on", ArrowLeft: "back", PageUp: "back",
  Home: "first", End: "last", n: "notes", s: "speaker", f: "full",
};

function press(event) {
  const action = keys[event.key] ?? keys[event.key.toLowerCase()];
  const forSlider = event.target.matches("input") && /^(Arrow|Home|End)/.test(event.key);
  if (!action || forSlider || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  actions[action]();
}

const follow = () => show((parseInt(location.hash.slice(1)) || 1) - 1);
for (const button of document.querySelectorAll("nav button")) button.onclick = actions[button.id];
addEventListener("keydown", press);
addEventListener("hashchange", follow);
addEventListener("resize", fit);
addEventListener("pagehide", () => speaker?.close());
fit();
follow();
