// Exercises that are typed or chosen, the tasks that wait for a notebook, and the written recommendation.

import { listing, note, reveal, tell } from "./feedback.js";
import { hasLibraries, load, thisLesson } from "./links.js";
import { runCode, wake, whyNoPython } from "./python.js";
import { all, make, say } from "./extension/dom.js";
import { remember, watch, work } from "./store.js";

const CHANGED = "You have changed your code since this check.";

// A pass stays, so that trying a wrong answer afterwards costs nothing.
function judged(checked, verdict) {
  return { checked, verdict, ...(verdict.first && { first: verdict.first }), ...(verdict.status === "right" && { passed: { answer: checked, verdict } }) };
}

function loading(exercise, share) {
  const bar = exercise.querySelector("progress") ?? make("progress", { ariaLabel: "The download of Python" });
  if (share < 1) bar.value = share;
  else bar.removeAttribute("value"); // starting takes a time that is not known
  tell(exercise, note(share < 1 ? "Loading Python." : "Starting Python.", "Later checks will be quick."), bar);
}

// The reader's code that is not in the box: what passed, and what a file brought.
function showKept(exercise, inView) {
  const { answer, passed, others = [] } = work.exercises[exercise.dataset.exercise] ?? {};
  const fold = (title, code) => make("details", { open: code === passed?.answer }, make("summary", {}, title), listing(code));
  const rest = new Set([answer, ...others].filter((code) => code !== undefined && ![inView, passed?.answer].includes(code)));
  const first = passed && passed.answer !== inView ? [fold("Your code that passed", passed.answer)] : [];
  say(exercise.querySelector(".kept"), ...first, ...[...rest].map((code) => fold("Other code of yours", code)));
}

// The page's own box serves until the editor has loaded. On a heavy page, that waits for a touch.
function codeBox(exercise, onChange, onCheck) {
  const plain = exercise.querySelector("textarea");
  let box = { get: () => plain.value, set: (text) => (plain.value = text) };
  const describedBy = `${exercise.dataset.exercise}-keys`;
  const swap = (makeEditor) => plain.isConnected && (box = makeEditor(plain, { onChange, onCheck, describedBy }));
  const upgrade = () => hasLibraries && load("editor.js").then(swap, () => {});
  Object.assign(plain, { oninput: onChange, onfocus: upgrade });
  if (!document.querySelector("[data-heavy]") || work.reader.last?.python) upgrade();
  return { start: plain.defaultValue, get: () => box.get(), set: (text) => text !== box.get() && box.set(text) };
}

function typed(exercise) {
  const [id, lesson] = [exercise.dataset.exercise, thisLesson()]; // a check may end on another page
  const buttons = all(".check, .run", exercise);
  let isBusy = false;
  let passing = whyNoPython(); // a note or a run's output, which is shown until the next, and is never stored

  const show = () => {
    const { answer = box.start, checked, verdict } = work.exercises[id] ?? {};
    box.set(answer);
    showKept(exercise, answer);
    for (const button of buttons) button.ariaDisabled = isBusy;
    if (isBusy) return;
    const isStale = !passing && verdict && checked !== answer;
    tell(exercise, passing ?? verdict, ...(isStale ? [make("p", { className: "stale" }, CHANGED)] : []));
  };
  const run = async (judge) => {
    if (isBusy || whyNoPython()) return;
    const code = box.get();
    isBusy = true;
    remember("exercises", id, { answer: code });
    tell(exercise, note(judge ? "Checking." : "Running.", ""));
    const request = { id, code, judge, first: work.exercises[id].first ?? "", seconds: Number(exercise.dataset.seconds) };
    const verdict = await runCode(request, (share) => loading(exercise, share));
    [isBusy, passing] = [false, judge && verdict.status !== "note" ? null : verdict];
    if (!passing) remember("exercises", id, judged(code, verdict), lesson);
    show();
    reveal(exercise);
  };
  const box = codeBox(exercise, () => (remember("exercises", id, { answer: box.get() }), wake()), () => run(true));

  for (const button of buttons) Object.assign(button, { onclick: () => run(button.matches(".check")), disabled: Boolean(whyNoPython()) });
  exercise.querySelector(".reset").onclick = () => {
    if (box.get() === box.start || !confirm("Replace your code with the starting code?")) return;
    passing = whyNoPython();
    remember("exercises", id, { answer: null, checked: null, verdict: null });
  };
  watch(show);
}

function chosen(exercise) {
  const [id, buttons] = [exercise.dataset.exercise, all("button", exercise)];
  for (const button of buttons) {
    button.onclick = () => {
      remember("exercises", id, { answer: button.value, ...judged(button.value, JSON.parse(button.dataset.result)) });
      reveal(exercise);
    };
  }
  watch(() => {
    const picked = buttons.find((button) => button.value === work.exercises[id]?.answer);
    const verdict = picked && JSON.parse(picked.dataset.result);
    for (const button of buttons) {
      button.ariaPressed = button === picked;
      button.classList.toggle("cu-right", button === picked && verdict.status === "right");
    }
    tell(exercise, verdict);
  });
}

// Its answer and verdict can come only from a notebook.
function task(exercise) {
  const [id, button] = [exercise.dataset.exercise, exercise.querySelector(".later")];
  button.onclick = () => remember("exercises", id, ({ later }) => ({ later: !later }));
  watch(() => {
    const { later, passed, verdict } = work.exercises[id] ?? {};
    Object.assign(button, { ariaPressed: Boolean(later), hidden: Boolean(passed), textContent: later ? "Left for later" : "Leave it for later" });
    tell(exercise, passed?.verdict ?? verdict);
    showKept(exercise);
  });
}

function writing(element) {
  const [id, box] = [element.dataset.writing, element.querySelector("textarea")];
  box.oninput = () => remember("writing", id, { text: box.value });
  watch(() => {
    const text = work.writing[id]?.text ?? box.defaultValue;
    if (box.value !== text) box.value = text;
  });
}

export function mountExercises() {
  all("[data-kind=code]").forEach(typed);
  all("[data-kind=choice]").forEach(chosen);
  all("[data-kind=task]").forEach(task);
  all("[data-writing]").forEach(writing);
}
