// The form of a reader's work, which docs/formats.md describes, and how version 1 becomes it.

import { COURSE } from "./course.js";

export const VERSION = 2;

const isText = (value) => typeof value === "string";
const isFlag = (value) => typeof value === "boolean";
const isObject = (value) => value?.constructor === Object;
const listOf = (fits) => (value) => Array.isArray(value) && value.every(fits);
const having = (fields) => (value) => isObject(value) && Object.entries(fields).every(([name, fits]) => fits(value[name]));
const isVerdict = having({ status: isText, heading: isText, detail: isText });
const isQuestion = having({ key: isText, text: isText, lesson: isText, heading: isText, options: (options) => listOf(having({ text: isText, why: isText }))(options) && options.some((each) => each.right) });

const FIELDS = {
  exercises: { answer: isText, checked: isText, verdict: isVerdict, passed: having({ answer: isText, verdict: isVerdict }), first: isText, others: listOf(isText), later: isFlag },
  choices: {
    chosen: (value) => isObject(value) && Object.values(value).every((text) => text === null || isText(text)),
    seen: isFlag,
    again: listOf(isQuestion),
    scored: isFlag,
    sittings: listOf(having({ missed: listOf(Number.isInteger), before: isFlag })),
  },
  writing: { text: isText },
  reader: { lesson: isText, python: isFlag },
};

export const fits = (part, field, value) => Object.hasOwn(FIELDS, part) && Object.hasOwn(FIELDS[part], field) && FIELDS[part][field](value);
export const empty = () => Object.fromEntries(Object.keys(FIELDS).map((part) => [part, Object.create(null)]));

// Only the fields that have their form, so that no file can break the pages.
export function sound(given) {
  const work = empty();
  for (const part in work) {
    for (const [id, entry] of Object.entries(given[part] ?? {})) {
      work[part][id] = Object.fromEntries(Object.entries(entry ?? {}).filter(([field, value]) => fits(part, field, value)));
    }
  }
  return work;
}

const optionText = (question, letter) => question?.options["abcd".indexOf(letter)]?.text;

function testOfVersion1({ answer = {}, checked, passed }, { questions }) {
  const missed = (letters) => questions.flatMap((question, n) => (question.options["abcd".indexOf(letters[n + 1])]?.right ? [] : [n + 1]));
  const marked = [...new Set([passed?.answer, checked].filter(Boolean).map((letters) => JSON.stringify(missed(letters))))];
  const chosen = Object.entries(answer).map(([number, letter]) => [`final_test: ${number}`, optionText(questions[number - 1], letter) ?? "I do not know"]);
  return { chosen: Object.fromEntries(chosen), scored: Boolean(checked), sittings: marked.map((each) => ({ missed: JSON.parse(each), before: false })) };
}

// It named a guess by its lesson and its right option, and kept the letters that were open in a quiz.
export function fromVersion1(stored) {
  if (stored.version !== 1 || !["exercises", "guesses", "quizzes", "writing"].every((part) => isObject(stored[part]))) throw new TypeError();
  const { final_test: test, ...exercises } = stored.exercises;
  const choices = test ? { final_test: testOfVersion1(test, COURSE.asks.final_test) } : {};
  const choose = (id, key, text) => (((choices[id] ??= {}).chosen ??= {})[key] = text);
  for (const [name, { option }] of Object.entries(stored.guesses)) {
    const [, lesson, right] = name.match(/^(.*?): (.*)$/s);
    const has = (question, text) => question.options.some((each) => each.text === text && (text !== right || each.right));
    const isIt = ({ id, kind }) => kind === "guess" && [right, option ?? right].every((text) => has(COURSE.asks[id].questions[0], text));
    const step = COURSE.stages.find((stage) => stage.name === lesson)?.steps.find(isIt);
    if (step) choices[step.id] = { chosen: { [COURSE.asks[step.id].questions[0].key]: option }, seen: true };
    else choose(name, `A guess in lesson ${lesson.slice(0, 2)}, whose answer was “${right}”`, option);
  }
  for (const [key, open] of Object.entries(stored.quizzes)) {
    const [id, [first]] = [`quiz-${key.split(": ")[0]}`, Object.keys(open)];
    choose(id, key, optionText(COURSE.asks[id]?.questions.find((question) => question.key === key), first) ?? Object.keys(open).join(", "));
  }
  return sound({ exercises, choices, writing: stored.writing });
}
