// Fitting a narrow screen, and the choice of light or dark.

import { all, make } from "./extension/dom.js";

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

const widths = new WeakMap();
const resized = new ResizeObserver((changes) => {
  for (const { target, contentRect } of changes) {
    if (widths.get(target) !== contentRect.width) requestAnimationFrame(() => fit(target));
    widths.set(target, contentRect.width);
  }
});

function switchTheme() {
  const theme = getComputedStyle(document.documentElement).colorScheme === "dark" ? "light" : "dark";
  document.documentElement.dataset.theme = theme;
  try {
    localStorage.theme = theme;
  } catch {} // it then lasts for this page
}

export function mountLayout() {
  resized.disconnect();
  for (const box of all("article :is(pre:not([tabindex]), .output, .table-wrapper, .math.block)")) {
    fit(box); // now, or the page would grow after the browser has scrolled to a link's target
    resized.observe(box);
  }
  document.querySelector("#theme").onclick = switchTheme;
}
