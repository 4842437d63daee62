// What an exercise says: a verdict of checking.py, or a note of the same shape.

import { make, say, withCode } from "./extension/dom.js";

export const note = (heading, detail) => ({ status: "note", heading, detail });
export const listing = (code) => make("pre", { tabIndex: 0 }, code);

export function tell(exercise, verdict, ...more) {
  const box = exercise.querySelector(".feedback");
  const said = verdict ? [make("p", {}, make("b", {}, verdict.heading), " ", ...withCode(verdict.detail))] : [];
  const label = verdict?.status === "ran" ? [] : [make("p", {}, "Your code printed:")];
  box.dataset.status = verdict?.status ?? "";
  say(box, ...said, ...(verdict?.printed ? [...label, listing(verdict.printed)] : []), ...more);
}

// On a small screen it may arrive just below it. A reader who has scrolled away is left there.
export function reveal(exercise) {
  const { top, bottom } = exercise.getBoundingClientRect();
  if (top < innerHeight && bottom > innerHeight) exercise.querySelector(".feedback").scrollIntoView({ block: "nearest" });
}
