// Making elements. Whatever a reader typed goes in as a text node, and never as markup.

const ROOT = new URL("..", document.currentScript.src); // this script is served from _static/
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// The checker marks code with `backticks`.
const withCode = (text) => text.split(/`([^`]+)`/).map((part, i) => (i % 2 ? make("code", {}, part) : part));

// Fills an exercise's feedback with a verdict of checking.py, or with a note of the same shape.
function tell(exercise, verdict, ...more) {
  const box = exercise.querySelector(".feedback");
  box.dataset.status = verdict?.status ?? "";
  const parts = verdict ? [make("p", {}, make("b", {}, verdict.heading), " ", ...withCode(verdict.detail))] : [];
  if (verdict?.printed) parts.push(make("p", {}, "Your code printed:"), make("pre", { tabIndex: 0 }, verdict.printed));
  parts.push(...more);
  const words = parts.map((part) => part.textContent).join("");
  if (words !== box.textContent) box.replaceChildren(...parts); // or a screen reader would say it again
}

const note = (heading, detail) => ({ status: "note", heading, detail });

// Marks the option with that value as the chosen one, and returns its button.
function press(group, value) {
  const buttons = all(".options button", group);
  for (const button of buttons) button.setAttribute("aria-pressed", button.value === value);
  return buttons.find((button) => button.value === value);
}

const resultOf = (button) => JSON.parse(button?.dataset.result ?? "null");
