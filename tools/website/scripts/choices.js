// Guesses, quizzes and the test, in the control that JupyterLab uses too.

import { COURSE } from "./course.js";
import { lessonAt, slug, thisLesson } from "./links.js";
import { mountChoice, seen, stillMissed } from "./extension/choice.js";
import { all, make } from "./extension/dom.js";
import { isEarly } from "./extension/route.js";
import { remember, watch, work } from "./store.js";

const link = ({ lesson, heading }, words) => make("a", { href: lessonAt(lesson, slug(heading)) }, words);

function missedEarlier() {
  const steps = COURSE.stages.filter((stage) => stage.name < thisLesson()).flatMap((stage) => stage.steps);
  return stillMissed(steps.filter(({ id }) => COURSE.asks[id]).map(({ id }) => ({ asks: COURSE.asks[id], kept: work.choices[id] })));
}

// A choice opens what follows the guess. Where that is an explorer, the answer waits in a fold of its own.
function withOutcome(element, id, asks) {
  const outcome = element.parentElement.nextElementSibling;
  const [summary, answer] = [outcome.querySelector("summary"), outcome.querySelector(".cu-answer")];
  const invitation = summary.textContent;
  const told = (kept) => (answer ? kept : seen(asks, kept));
  let isOpen = false;
  summary.onclick = (event) => {
    if (isOpen) return;
    event.preventDefault();
    remember("choices", id, (kept) => told({ ...kept, chosen: { [asks.questions[0].key]: null, ...kept.chosen } }));
  };
  answer?.querySelector("summary").addEventListener("click", () => remember("choices", id, (kept) => seen(asks, kept)));
  if (answer) answer.open = Boolean(work.choices[id]?.seen);
  watch(() => {
    const isMade = Boolean(work.choices[id]?.chosen);
    summary.textContent = isMade ? "What happens" : invitation;
    if (isOpen !== isMade) outcome.open = isOpen = isMade;
  });
  return told;
}

export function mountChoices() {
  for (const element of all("[data-asks]")) {
    const [id, asks] = [element.dataset.asks, COURSE.asks[element.dataset.asks]];
    const finish = asks.kind === "guess" ? withOutcome(element, id, asks) : (kept) => kept;
    element.replaceChildren();
    const show = mountChoice(element, asks, {
      link,
      keep: (change) => remember("choices", id, (kept) => finish(change(kept))),
      isEarly: () => isEarly(COURSE.stages.map((stage) => stage.steps.some((step) => work.exercises[step.id]?.passed))),
      afterGuess: "Look for the answer below.",
    });
    watch(() => show(work.choices[id], asks.kind === "warm-up" ? missedEarlier() : []));
  }
}
