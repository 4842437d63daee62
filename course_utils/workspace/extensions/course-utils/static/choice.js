// The one control for a guess, a quiz and the final test, in JupyterLab and on the site.
//
// `asks` comes from quizzes.py. `kept` is what the learner has done, and docs/formats.md gives its form.
// The `host` stores it, with `keep(change)`; makes the `link` to a question's section; and says whether
// it `isEarly` in the course. Mounting gives a function that shows `kept`.

import { make, say, withCode } from "./dom.js";

const DO_NOT_KNOW = { text: "I do not know" };
const MOST_AGAIN = 2;

const optionOf = (question, { chosen = {} }) => question.options.find((option) => option.text === chosen[question.key]);
const rightOf = (question) => question.options.find((option) => option.right);
const withChoice = (kept, question, text) => ({ ...kept, chosen: { ...kept.chosen, [question.key]: text } });
const line = (heading, ...rest) => make("p", {}, make("b", {}, heading), " ", ...rest);
const sectionOf = (question) => `Lesson ${question.lesson.slice(0, 2)}: ${question.heading}`;

// From earlier quizzes, each as {asks, kept} and in order: the latest that were missed, and not got right since.
export function stillMissed(quizzes) {
  const missed = new Map();
  for (const { asks, kept = {} } of quizzes.filter(({ asks }) => ["quiz", "warm-up"].includes(asks.kind))) {
    for (const question of [...asks.questions, ...(kept.again ?? [])]) {
      const option = optionOf(question, kept);
      if (option?.right) missed.delete(question.key);
      else if (option) missed.set(question.key, question);
    }
  }
  return [...missed.values()].slice(-MOST_AGAIN);
}

// The first score from before the course, and the last from after it.
function scoresOf(size, { sittings = [] } = {}) {
  const mark = (sitting) => (sitting ? size - sitting.missed.length : null);
  return { before: mark(sittings.find((each) => each.before)), after: mark(sittings.findLast((each) => !each.before)) };
}

export function scoreCards(size, kept, lead = "") {
  const cards = Object.entries(scoresOf(size, kept))
    .filter(([, mark]) => mark !== null)
    .map(([when, mark]) => make("p", {}, lead, make("b", {}, `${mark} of ${size}`), ` ${when} the course `));
  return make("div", { className: "cu-scores" }, ...cards);
}

// One question. `show` marks the option that was chosen and, once it may be told, the right one.
function ask(parent, question, label, choose) {
  const buttons = question.options.map((option, place) => {
    const value = option === DO_NOT_KNOW ? "?" : "abcdefgh"[place];
    const button = make("button", { type: "button", value }, make("span", {}, ...withCode(option.text)));
    if (label) button.dataset.letter = value;
    button.onclick = () => button.ariaDisabled !== "true" && choose(option.text);
    return button;
  });
  const group = make("div", { className: "cu-options", role: "group", ariaLabel: label ? `${label} ${question.text}` : "Your guess" }, ...buttons);
  const status = make("div", { className: "cu-said", role: "status" });
  const words = label ? [make("p", { className: "cu-asked" }, make("b", {}, label), " ", ...withCode(question.text))] : [];
  const element = parent.appendChild(make("div", { className: "cu-question" }, ...words, group, status));
  function show(picked, { isLocked, isTold }, ...said) {
    question.options.forEach((option, place) => {
      Object.assign(buttons[place], { ariaPressed: option.text === picked?.text, ariaDisabled: Boolean(isLocked) });
      buttons[place].classList.toggle("cu-right", Boolean(isTold && option.right));
    });
    status.classList.toggle("cu-right", Boolean(isTold && picked?.right));
    say(status, ...said);
  }
  return { element, show };
}

// A guess is told only when its answer is `seen`, and a wrong one is no fault.
export function toldOfGuess({ questions: [question] }, kept) {
  const [picked, right] = [optionOf(question, kept), withCode(rightOf(question).text)];
  if (picked?.right) return line("You guessed right:", ...right, ".");
  if (!picked) return line("The answer:", ...right, ".");
  return line("A surprise.", "You guessed “", ...withCode(picked.text), "”, and the answer is “", ...right, "”.");
}

export function seen({ questions: [question] }, kept = {}) {
  return { ...withChoice(kept, question, kept.chosen?.[question.key] ?? null), seen: true };
}

function guess(element, asks, host) {
  const [question] = asks.questions;
  const choose = (text) => host.keep((kept) => (optionOf(question, kept) || kept.seen ? kept : withChoice(kept, question, text)));
  const { show } = ask(element, question, "", choose);
  element.dataset.guess = question.key;
  return (kept) => {
    const picked = optionOf(question, kept);
    if (picked) element.dataset.verdict = picked.right ? "right" : "wrong";
    else delete element.dataset.verdict;
    const said = kept.seen ? [toldOfGuess(asks, kept)] : picked ? [line("Your guess is kept.", host.afterGuess)] : [];
    show(picked, { isLocked: picked || kept.seen, isTold: kept.seen }, ...said);
  };
}

function toldOfQuestion(question, picked) {
  if (picked.right) return [line("Right.", ...withCode(picked.why))];
  const right = rightOf(question);
  return [line("Not this one.", ...withCode(picked.why)), line("Why the ticked one?", ...withCode(right.why))];
}

function quiz(element, asks, host) {
  const list = element.appendChild(make("div"));
  const ending = element.appendChild(make("div", { className: "cu-ending", role: "status" }));
  let rows = [];
  return (kept, offered = []) => {
    const again = kept.again ?? offered;
    const questions = [...asks.questions, ...again];
    if (rows.map((row) => row.key).join() !== questions.map((question) => question.key).join()) {
      list.replaceChildren();
      rows = questions.map((question, place) => {
        const label = again.includes(question) ? `${place + 1}. One that you missed before.` : `${place + 1}.`;
        const choose = (text) => host.keep((now) => (optionOf(question, now) ? now : withChoice({ again, ...now }, question, text)));
        return { key: question.key, ...ask(list, question, label, choose) };
      });
    }
    const picks = questions.map((question) => optionOf(question, kept));
    picks.forEach((picked, n) => rows[n].show(picked, { isLocked: picked, isTold: picked }, ...(picked ? toldOfQuestion(questions[n], picked) : [])));
    if (!picks.every(Boolean)) return say(ending);
    const missed = questions.filter((_, n) => !picks[n].right);
    const sections = [...new Map(missed.map((question) => [sectionOf(question), question]))];
    const reread = sections.map(([words, question]) => make("li", {}, host.link(question, words)));
    const score = `You got ${questions.length - missed.length} of ${questions.length}.`;
    say(ending, ...(missed.length ? [line(score, "To reread:"), make("ul", {}, ...reread)] : [line(score, "There is nothing to reread.")]));
  };
}

// The reasons are folded, so that someone who will take the test again need not see them.
function advice(question, number, host) {
  const right = rightOf(question);
  const reason = make("details", {}, make("summary", {}, "The answer, and why"), ...withCode(`${right.text}. ${right.why}`));
  return make("li", {}, `Question ${number}. `, host.link(question, sectionOf(question)), reason);
}

function test(element, asks, host) {
  const questions = asks.questions.map((question) => ({ ...question, options: [...question.options, DO_NOT_KNOW] }));
  const numbers = (isListed) => questions.flatMap((question, place) => (isListed(question) ? [place + 1] : []));
  const [top, before] = [make("div"), make("input", { type: "checkbox" })];
  const when = make("label", {}, before, " I am taking it before the course");
  const again = make("button", { type: "button", className: "cu-action" }, "Take the test again");
  element.append(top, make("div", { className: "cu-actions cu-first" }, when, again));
  const rows = questions.map((question, place) => {
    const row = ask(element, question, `${place + 1}.`, (text) => host.keep((kept) => (kept.scored ? kept : withChoice(kept, question, text))));
    row.element.dataset.question = place + 1;
    return row;
  });
  const goTo = (number) => {
    rows[number - 1].element.scrollIntoView({ block: "center" });
    rows[number - 1].element.querySelector("button").focus({ preventScroll: true });
  };
  const button = make("button", { type: "button", className: "cu-action" }, "Check my answers");
  const ending = make("div", { className: "cu-ending", role: "status" });
  element.append(ending, make("div", { className: "cu-actions" }, button));
  Promise.resolve(host.isEarly()).then((isEarly) => (before.defaultChecked = isEarly));

  let hasAsked = false;
  const waiting = (kept) => numbers((question) => !optionOf(question, kept));
  const missed = (kept) => numbers((question) => !optionOf(question, kept)?.right);
  const mark = (kept) => ({ ...kept, scored: true, sittings: [...(kept.sittings ?? []), { missed: missed(kept), before: before.checked }] });
  again.onclick = () => {
    hasAsked = false;
    host.keep((kept) => ({ ...kept, chosen: {}, scored: false }));
    before.focus();
  };
  button.onclick = () => {
    hasAsked = true;
    host.keep((kept) => (kept.scored || waiting(kept).length ? kept : mark(kept)));
    ending.scrollIntoView({ block: "nearest" });
  };
  return (kept) => {
    rows.forEach((row, place) => row.show(optionOf(questions[place], kept), { isLocked: kept.scored }));
    when.hidden = button.hidden = Boolean(kept.scored);
    again.hidden = !kept.scored;
    say(top, scoreCards(questions.length, kept));
    if (kept.scored) {
      const misses = missed(kept).map((number) => advice(questions[number - 1], number, host));
      const lead = kept.sittings?.at(-1)?.before ? "The course will teach you the rest, in these sections:" : "To reread:";
      const score = line(`You scored ${questions.length - misses.length} of ${questions.length}.`, misses.length ? lead : "");
      const both = kept.sittings?.length > 1 ? [scoreCards(questions.length, kept)] : [];
      return say(ending, ...both, score, make("ul", {}, ...misses));
    }
    const left = waiting(kept).map((number) => make("button", { type: "button", className: "cu-jump", onclick: () => goTo(number) }, `${number}`));
    say(ending, ...(hasAsked && left.length ? [line("Still to answer:", ...left)] : []));
  };
}

export function mountChoice(element, asks, host) {
  element.classList.add("cu-choice", "tex2jax_ignore", "mathjax_ignore");
  const show = ({ guess, test }[asks.kind] ?? quiz)(element, asks, host);
  return (kept = {}, offered) => show(kept, offered);
}
