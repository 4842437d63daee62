// The reader's work, in the browser's own storage. Each field has a key of its own, so that two tabs
// never write over each other's. What version 1 stored lies beneath, and is never changed.

import { VERSION, empty, fits, fromVersion1 } from "./form.js";
import { thisLesson } from "./links.js";
import { make } from "./extension/dom.js";

const NAME = "classifier-course";
const PREFIX = `${NAME}/${VERSION}/`;
const unsaved = new Map(); // what the browser would not store, which lasts until the page is left
const warning = make("p", { className: "not-saved", role: "alert" });
let watchers = [];
export let work = empty();

function stored() {
  try {
    return new Map([...Object.entries(localStorage).filter(([key]) => key.startsWith(NAME)), ...unsaved]);
  } catch {
    return unsaved;
  }
}

function read() {
  const texts = stored();
  let isDamaged = false;
  try {
    work = texts.has(NAME) ? fromVersion1(JSON.parse(texts.get(NAME))) : empty();
  } catch {
    [work, isDamaged] = [empty(), true];
  }
  for (const [key, text] of [...texts].filter(([key]) => key.startsWith(PREFIX))) {
    try {
      const [[part, field, ...name], value] = [key.slice(PREFIX.length).split("/"), JSON.parse(text)];
      if (value === null) delete work[part][name.join("/")]?.[field];
      else if (fits(part, field, value)) (work[part][name.join("/")] ??= {})[field] = value;
      else isDamaged = true;
    } catch {
      isDamaged = true;
    }
  }
  const damage = isDamaged ? "Some of your earlier work cannot be read. It is left as it is, and new work is saved." : "";
  const words = unsaved.size ? "Your work is not being saved: the browser’s storage is full, or is turned off. Download the lesson before you leave." : damage;
  if (words !== warning.textContent) warning.textContent = words;
  if (!words) warning.remove();
  else if (!warning.isConnected) document.querySelector("article").prepend(warning);
}

function refresh() {
  read();
  for (const show of watchers) show();
}

export function startPage() {
  watchers = [];
  read();
}

// Calls `show` now, and whenever the work changes, in this tab or another.
export function watch(show) {
  watchers.push(show);
  show();
}

function write(part, id, fields) {
  for (const [field, value] of Object.entries(fields)) {
    const [key, text] = [`${PREFIX}${part}/${field}/${id}`, JSON.stringify(value ?? null)];
    if (text === JSON.stringify(work[part][id]?.[field] ?? null)) continue;
    try {
      localStorage.setItem(key, text);
      unsaved.delete(key);
    } catch {
      unsaved.set(key, text);
    }
  }
}

// `change` holds some fields, or is a function from the entry as it now stands to some fields.
export function remember(part, id, change, lesson = thisLesson()) {
  read();
  write(part, id, typeof change === "function" ? change(work[part][id] ?? {}) : change);
  if (lesson && part !== "reader") write("reader", "last", { lesson });
  refresh();
}

// `combine(part, ours, theirs)` gives each entry that results.
export function add(more, combine) {
  read();
  for (const part in more) for (const id in more[part]) write(part, id, combine(part, work[part][id] ?? {}, more[part][id]));
  refresh();
}

export function forgetAll() {
  for (const key of stored().keys()) if (!unsaved.has(key)) localStorage.removeItem(key);
  unsaved.clear();
  refresh();
}

for (const event of ["storage", "pageshow"]) addEventListener(event, refresh);
