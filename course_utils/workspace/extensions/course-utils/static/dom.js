// Making elements. Words go in as text nodes, and never as markup.

export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// The course marks code with `backticks`.
export const withCode = (text) => text.split(/`([^`]+)`/).map((part, i) => (i % 2 ? make("code", {}, part) : part));

// Only if the words differ, or a screen reader would say them again, and an open fold would close.
export function say(element, ...parts) {
  const next = make("div", {}, ...parts);
  if (next.textContent !== element.textContent) element.replaceChildren(...next.childNodes);
}
