// How far the reader is: in the bar, in the lists of lessons, at a lesson's end, and behind "Continue".

import { COURSE } from "./course.js";
import { lessonAt, thisLesson } from "./links.js";
import { scoreCards } from "./extension/choice.js";
import { all, make, say } from "./extension/dom.js";
import { PASSED, TRIED, UNTRIED, counts, following, isBegun, isDone, isFinished, named, stateOf } from "./extension/route.js";
import { remember, watch, work } from "./store.js";

const TEST = "final_test";
const REQUIRED = COURSE.stages.filter((stage) => !stage.optional);
const capital = (words) => words[0].toUpperCase() + words.slice(1);

function stateOfStep({ id, kind }) {
  if (COURSE.asks[id]) return stateOf(kind, COURSE.asks[id].questions.map((question) => question.key), work.choices[id]);
  const { passed, answer, verdict } = work.exercises[id] ?? {};
  return passed ? PASSED : answer !== undefined && verdict?.status !== "not attempted" ? TRIED : UNTRIED;
}

const currentStates = () => Object.fromEntries(COURSE.stages.flatMap((stage) => stage.steps).map((step) => [step.id, stateOfStep(step)]));

// A task counts here as it does in a notebook, but it cannot be done here. So it never bars the way:
// like a guess, it is offered until the reader has passed it by.
function nextHere(states) {
  const stages = COURSE.stages.map((stage) => ({ ...stage, steps: stage.steps.map((step) => (step.kind === "task" ? { ...step, kind: "notebook task" } : step)) }));
  const left = Object.keys(states).filter((id) => work.exercises[id]?.later);
  return following(stages, { ...states, ...Object.fromEntries(left.map((id) => [id, PASSED])) }, work.reader.last?.lesson);
}

function tally(stages, states) {
  const steps = stages.flatMap((stage) => stage.steps).filter(counts);
  const left = steps.filter((step) => states[step.id] !== PASSED);
  return { steps, left, words: `${steps.length - left.length} of ${steps.length}` };
}

function showBar(element, stage, states) {
  const { steps, left, words } = tally(stage ? [stage] : REQUIRED, states);
  const pip = (step) => make("i", { className: ["", "tried", "passed"][states[step.id]] });
  const share = make("i", { className: "whole" });
  share.style.setProperty("--share", `${100 - (100 * left.length) / steps.length}%`);
  element.hidden = !stage && left.length === steps.length;
  const marks = make("span", { className: "pips", ariaHidden: true }, ...(stage ? steps.map(pip) : [share]));
  element.replaceChildren(make("span", { className: "place" }, stage ? `Lesson ${stage.name.slice(0, 2)}` : "The course"), marks, make("span", {}, `${words} done`));
}

function showStanding(link, states) {
  const stage = COURSE.stages.find((each) => each.name === link.dataset.lesson);
  link.classList.toggle("done", isDone(stage, states));
  link.querySelector(".standing").textContent = isDone(stage, states) ? "✓ done" : isBegun(stage, states) ? tally([stage], states).words : "";
}

// Where a section has several of a kind, each is named by its place.
function toDo(step, stage) {
  const alike = stage.steps.filter((each) => named(each) === named(step));
  const place = alike.length > 1 ? ` (${alike.indexOf(step) + 1} of ${alike.length})` : "";
  return make("li", {}, make("a", { href: `#${step.id}` }, capital(named(step)) + place));
}

function showEnding(element, stage, states) {
  const { left, words } = tally([stage], states);
  const listed = (lead, steps) => (steps.length ? [make("p", {}, lead), make("ul", {}, ...steps.map((step) => toDo(step, stage)))] : []);
  const [here, tasks] = [left.filter((step) => step.kind !== "task"), left.filter((step) => step.kind === "task")];
  const isBefore = here.some((step) => step.id === TEST) && work.choices[TEST]?.scored;
  document.querySelector(".ending a.next").hidden = Boolean(isBefore);
  if (isBefore) {
    const { stage: next, step } = nextHere(states);
    const way = make("a", { className: "button primary", href: lessonAt(next.name, step?.id) }, `Go to lesson ${next.title}`);
    return say(element, make("p", {}, "Your starting score is kept. Take the test again when you have done the lessons."), make("p", {}, way));
  }
  const praise = !stage.optional && isFinished(COURSE.stages, states) ? "With that, you have finished the course." : "You have done all of it.";
  if (!left.length) return say(element, make("p", {}, praise));
  const inNotebook = here.length ? "And in the notebook:" : "Nothing is left to check on this page. In the notebook:";
  say(element, ...listed(`You have done ${words}. Still to do here:`, here), ...listed(inNotebook, tasks));
}

function showStart(button, states) {
  const [next, { left }] = [nextHere(states), tally(REQUIRED, states)];
  const lead = (href, label, words) => {
    Object.assign(button, { href, textContent: label });
    say(document.querySelector("[data-next]"), words);
  };
  if (next) {
    const [lesson, done] = [`lesson ${next.stage.title}`, left.length ? "" : "You have finished the course. "];
    const hasPlace = next.step && next.step.kind !== "test";
    return lead(lessonAt(next.stage.name, next.step?.id), `Continue: ${hasPlace ? named(next.step) : lesson}`, done + (hasPlace ? `It is in ${lesson}.` : "It begins at the top."));
  }
  const extra = COURSE.stages.find((stage) => stage.optional && !isDone(stage, states));
  const tasks = left.length === 1 ? "One task is" : `${left.length} tasks are`;
  const words = left.length ? `You have finished the course, as far as it runs in a browser. ${tasks} left for the notebooks.` : "You have finished the course.";
  if (extra) lead(lessonAt(extra.name), `If you wish, go on to lesson ${extra.title}`, words);
  else lead("docs/which-metric.html", "Keep “Which metric, when” near you", words);
}

export function mountProgress() {
  const stage = COURSE.stages.find((each) => each.name === thisLesson());
  const start = document.querySelector("a.start");
  const invitation = start && [start.href, start.textContent, document.querySelector("[data-next]").textContent];
  watch(() => {
    const states = currentStates();
    for (const element of all("[data-progress]")) showBar(element, stage, states);
    for (const link of all("[data-lesson]")) showStanding(link, states);
    for (const element of all("[data-ending]")) showEnding(element, stage, states);
    for (const element of all("[data-scores]")) say(element, scoreCards(COURSE.asks[TEST].questions.length, work.choices[TEST], "Your final test: "));
    for (const step of stage?.steps ?? []) document.getElementById(step.id).querySelector(".mark").textContent = states[step.id] === PASSED && !COURSE.asks[step.id] ? "✓ passed" : "";
    if (!start) return;
    if (work.reader.last?.lesson || Object.values(states).some(Boolean) || work.choices[TEST]) showStart(start, states);
    else [start.href, start.textContent, document.querySelector("[data-next]").textContent] = invitation;
  });
  // Going on from a lesson's end leaves its tasks for later.
  for (const link of all(".ending a.next")) {
    link.onclick = () => stage.steps.filter((step) => step.kind === "task").forEach((step) => remember("exercises", step.id, { later: true }));
  }
}
