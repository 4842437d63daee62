// Where things are on the site.

import { make } from "./extension/dom.js";

export const SCRIPT = new URL(document.querySelector("script#site").src);
export const ROOT = new URL("..", SCRIPT); // it is served from _static/

export const thisLesson = () => document.body.dataset.page.match(/^notebooks\/(.*)/)?.[1];
export const lessonAt = (lesson, anchor) => new URL(`notebooks/${encodeURIComponent(lesson)}.html${anchor ? `#${anchor}` : ""}`, ROOT).href;

// As in prose.py.
export const slug = (heading) => heading.trim().toLowerCase().replace(/[^\p{L}\p{N}_ -]/gu, "").replaceAll(" ", "-");

// What a script of _static/ gives. Unlike `import()`, this works on a site that is opened from a folder.
const loaded = new Map();
export function load(name) {
  const fetched = (resolve, reject) => {
    const script = make("script", { src: new URL(`${name}${SCRIPT.search}`, SCRIPT) });
    script.onload = () => resolve(script.exports);
    script.onerror = () => (loaded.delete(name), reject(new Error(`${name} did not load`)));
    document.head.append(script);
  };
  if (!loaded.has(name)) loaded.set(name, new Promise(fetched));
  return loaded.get(name);
}

// Without npm, the build serves the modules as they are, with none of the libraries.
export const hasLibraries = document.querySelector("script#site").type !== "module";
