// Fitting a narrow screen, and mending the theme for a keyboard.

const overflows = (box) => box.scrollWidth > box.clientWidth + 1;

// On a phone, a table that is too wide becomes a card for each row, with each value under its column's name.
function stack(box, table) {
  table.classList.remove("stacked");
  const tooWide = matchMedia("(max-width: 46em)").matches && table.scrollWidth > box.clientWidth;
  if (!tooWide || table.tHead?.rows.length !== 1) return;
  const names = [...table.tHead.rows[0].cells].map((cell) => cell.textContent.trim());
  for (const row of table.tBodies[0].rows) [...row.cells].forEach((cell, i) => (cell.dataset.column = names[i]));
  table.classList.add("stacked");
}

// Whatever still scrolls sideways says so, and takes the focus, so that the arrow keys can scroll it.
function fit(box) {
  for (const table of all("table", box)) stack(box, table);
  if (box.nextElementSibling?.matches(".scroll-cue")) box.nextElementSibling.remove();
  if (!overflows(box)) return box.removeAttribute("tabindex");
  box.tabIndex = 0;
  box.after(make("div", { className: "scroll-cue", ariaHidden: true }, "scroll for more →"));
}

const widths = new Map();
const resized = new ResizeObserver((changes) => {
  for (const { target, contentRect } of changes) {
    if (widths.get(target) !== contentRect.width) requestAnimationFrame(() => fit(target));
    widths.set(target, contentRect.width);
  }
});
for (const box of all("article :is(pre, .output, .table-wrapper, .math-wrapper)")) {
  fit(box); // now, or the page would grow after the browser has scrolled to a link's target
  resized.observe(box);
}

// On a narrow screen the theme opens its menus with labels, which a keyboard cannot reach.
for (const label of all("label.nav-overlay-icon, label.toc-overlay-icon")) {
  Object.assign(label, { tabIndex: 0, role: "button", ariaLabel: label.control.ariaLabel });
  label.onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    label.click();
  };
}

// Sphinx calls the menu's captions headings, but gives them no level.
for (const caption of all(".caption[role=heading]")) caption.ariaLevel = 2;
