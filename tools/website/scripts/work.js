// The page "Your work": to a file, from a file, and what the course no longer asks.

import { COURSE } from "./course.js";
import { listing } from "./feedback.js";
import { VERSION, fromVersion1, sound } from "./form.js";
import { offer, workIn } from "./notebook.js";
import { make, say, withCode } from "./extension/dom.js";
import { add, forgetAll, watch, work } from "./store.js";

const MOST_MEGABYTES = 50;
const distinct = (values) => [...new Map(values.map((value) => [JSON.stringify(value), value])).values()];

// What is here stays. A pass from the file comes to the front, and any other code is kept beside it.
function combine(part, ours, theirs) {
  if (part === "exercises") {
    const [front, back] = ours.answer === undefined || (theirs.passed && !ours.passed) ? [theirs, ours] : [ours, theirs];
    const entry = { ...back, ...front, checked: front.checked, verdict: front.verdict, first: ours.first ?? theirs.first };
    const codes = [back.answer, back.passed?.answer, ...(ours.others ?? []), ...(theirs.others ?? [])];
    const others = distinct(codes.filter((code) => ![undefined, entry.answer, entry.passed?.answer].includes(code)));
    return { ...entry, others: others.length ? others : null };
  }
  if (part === "choices") {
    const isMarked = ours.scored || theirs.scored; // the answers of two sittings are not mixed
    const hasOwn = Object.keys(ours.chosen ?? {}).length > 0;
    const chosen = isMarked ? (hasOwn ? ours : theirs).chosen : { ...theirs.chosen, ...ours.chosen };
    const sittings = distinct([...(theirs.sittings ?? []), ...(ours.sittings ?? [])]);
    return { ...theirs, ...ours, chosen, scored: (hasOwn ? ours : theirs).scored, sittings: sittings.length ? sittings : null };
  }
  if (part === "writing" && ours.text && theirs.text) return { text: ours.text.includes(theirs.text) ? ours.text : `${ours.text}\n\n${theirs.text}` };
  return part === "reader" ? { lesson: theirs.lesson ?? ours.lesson } : { ...theirs, ...ours };
}

async function workOf(file) {
  if (file.size > MOST_MEGABYTES * 1e6) throw new RangeError(`It is larger than ${MOST_MEGABYTES} MB. If it is a lesson, clear its largest outputs.`);
  const content = JSON.parse(await file.text());
  if (Array.isArray(content.cells)) return workIn(content, JSON.parse(document.querySelector("#handed-out").textContent));
  if (content.version > VERSION && content.exercises) throw new RangeError("A newer version of this site saved it. Try reloading this page.");
  return content.version === VERSION && content.exercises ? sound(content) : fromVersion1(content);
}

async function bring(file) {
  let words;
  try {
    const more = await workOf(file);
    const count = Object.keys({ ...more.exercises, ...more.choices, ...more.writing }).length;
    add(more, combine);
    words = count ? `Your work on ${count} ${count === 1 ? "step" : "steps"} is now here.` : "It holds no answers. Save it in JupyterLab first.";
  } catch (error) {
    words = `Nothing was taken. ${error instanceof RangeError ? error.message : "It is neither a file from this page nor a whole notebook."}`;
  }
  return make("p", {}, make("b", {}, `${file.name}: `), ...withCode(words));
}

function noLongerAsked() {
  const steps = new Set(COURSE.stages.flatMap((stage) => stage.steps.map((step) => step.id)));
  const questions = new Map(Object.values(COURSE.asks).flatMap((asks) => asks.questions.map((question) => [question.key, question])));
  const item = (name, ...parts) => make("li", {}, make("b", {}, name), ...parts);
  const answered = (answer, verdict) => (answer === undefined ? [] : [listing(answer), ...(verdict ? [make("p", {}, `${verdict.heading} `, ...withCode(verdict.detail))] : [])]);
  const isOffered = (key, text) => questions.has(key) && [null, "I do not know", ...questions.get(key).options.map((option) => option.text)].includes(text);
  const exercises = Object.entries(work.exercises).filter(([id]) => !steps.has(id));
  const choices = Object.values(work.choices).flatMap(({ chosen = {} }) => Object.entries(chosen).filter(([key, text]) => !isOffered(key, text)));
  return [
    ...exercises.map(([id, { answer, checked, verdict, passed, others = [] }]) =>
      item(id, ...answered(passed?.answer, passed?.verdict), ...(passed?.answer === answer ? [] : answered(answer, checked === answer && verdict)), ...others.map(listing)),
    ),
    ...choices.map(([key, text]) => item(key, text === null ? ": you skipped it." : `: you chose “${text}”.`)),
  ];
}

export function mountWork() {
  const [picker, clear, earlier] = ["import", "clear", "earlier"].map((id) => document.querySelector(`[data-page=work] #${id}`));
  if (!picker) return;
  offer([document.querySelector("#export")], () => ({ version: VERSION, ...work }), "application/json");
  picker.onchange = async () => {
    const said = [];
    for (const file of [...picker.files].sort((a, b) => a.lastModified - b.lastModified)) said.push(await bring(file));
    document.querySelector("#imported").replaceChildren(...said);
    picker.value = "";
  };
  clear.onclick = () => {
    if (!confirm("Clear all your answers, guesses and progress from this browser? This cannot be undone.")) return;
    forgetAll();
    clear.nextElementSibling.textContent = "Your work has been cleared.";
  };
  watch(() => {
    const items = noLongerAsked();
    earlier.hidden = !items.length;
    say(earlier.querySelector("ul"), ...items);
  });
}
