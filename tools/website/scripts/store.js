// The reader's work, in the browser's own storage. docs/site.md describes the stored form.

const KEY = "classifier-course";
const VERSION = 1;
const PARTS = ["exercises", "guesses", "quizzes", "writing"];
const empty = () => ({ version: VERSION, ...Object.fromEntries(PARTS.map((part) => [part, {}])) });
const watchers = [];
const warning = make("p", { className: "not-saved", role: "alert" });
let work = empty();
let saving = true;

function stopSaving(cause) {
  saving = false;
  warning.textContent = `Your work on this page is not being saved. ${cause} To keep it, download the lesson before you leave.`;
  document.querySelector("article").prepend(warning);
}

// What cannot be read is left as it is, since a later version of the site may have written it.
function load() {
  if (!saving) return;
  let text;
  try {
    text = localStorage.getItem(KEY);
  } catch {
    return stopSaving("This browser does not let the site store anything.");
  }
  try {
    const stored = text === null ? empty() : JSON.parse(text);
    if (stored.version > VERSION) return stopSaving("A newer version of this site stored your earlier work: try reloading.");
    if (stored.version !== VERSION || PARTS.some((part) => stored[part].constructor !== Object)) throw new TypeError();
    work = stored;
  } catch {
    stopSaving("Your earlier work cannot be read: you can clear it on the home page.");
  }
}

const showAll = () => watchers.forEach((show) => show());

// Calls `show` now, and whenever the work changes, in this tab or another.
function watch(show) {
  watchers.push(show);
  show();
}

// It reads first, so that two tabs do not undo each other's work.
function remember(part, id, change) {
  load();
  work[part][id] = { ...work[part][id], ...change };
  try {
    if (saving) localStorage.setItem(KEY, JSON.stringify(work));
  } catch {
    stopSaving("The browser's storage is full, or is turned off.");
  }
  showAll();
}

// A pass stays, so that trying a wrong answer afterwards costs nothing.
function rememberVerdict(id, checked, verdict) {
  remember("exercises", id, { checked, verdict, ...(verdict.first && { first: verdict.first }), ...(verdict.status === "right" && { passed: { answer: checked, verdict } }) });
}

function forgetAll() {
  localStorage.removeItem(KEY);
  [work, saving] = [empty(), true];
  warning.remove();
  showAll();
}

load();
for (const event of ["storage", "pageshow"]) addEventListener(event, () => (load(), showAll()));
