// Between the reader's work and a lesson's notebook, in both directions.

import { COURSE } from "./course.js";
import { empty, sound } from "./form.js";
import { all } from "./extension/dom.js";
import { watch, work } from "./store.js";

const KEPT = "course_kept";
const FORMAT = 3;
const LEAD = "> **My recommendation.**";
const DRAFT = "\n\n# After that passed, you wrote:\n";
// JupyterLab reads the text twice, the second time for maths, so a dollar sign is escaped twice.
const asMarkdown = (text) => text.replace(/[\\`*_<>[\]#&~|]/g, "\\$&").replaceAll("$", "\\\\$$").replace(/^/gm, "> ");
const fromMarkdown = (text) => text.replace(LEAD, "").replace(/^> ?/gm, "").replaceAll("\\\\$", "$").replace(/\\([\\`*_<>[\]#&~|])/g, "$1").trim();
const joined = (text) => [text ?? ""].flat().join("");

// An answer that passed is the one to hand in, whatever the reader tried afterwards.
function fillIn(cell, id) {
  const { answer: draft, checked, verdict: latest, passed, first } = work.exercises[id] ?? {};
  const { answer, verdict } = passed ?? { answer: draft, verdict: checked === draft ? latest : undefined };
  const { kind, check } = document.querySelector(`[data-exercise="${id}"]`)?.dataset ?? {};
  if (answer === undefined || !kind) return;
  cell.source = kind === "choice" ? `answer = ${JSON.stringify(answer)}\n\n${check}` : `${answer.trimEnd()}\n\n\n${check}`;
  if (kind !== "choice" && draft && draft.trimEnd() !== answer.trimEnd()) cell.source += DRAFT + draft.trimEnd().replace(/^/gm, "# ");
  if (!verdict) return;
  const record = { exercise: id, status: verdict.status, mistake: verdict.mistake ?? null, missed: [], first };
  cell.outputs = [{ output_type: "display_data", metadata: {}, data: { "text/plain": `${verdict.heading} ${verdict.detail}`.trim(), [COURSE.recordType]: record } }];
}

function withAnswers(notebook) {
  for (const cell of notebook.cells) {
    const writing = work.writing[document.querySelector(`[data-cell="${cell.id}"]`)?.dataset.writing];
    if (cell.metadata.exercise) fillIn(cell, cell.metadata.exercise);
    if (work.choices[cell.id]) cell.metadata[KEPT] = work.choices[cell.id];
    if (work.choices[cell.id.replace(/-answer$/, "")]?.seen) cell.metadata[KEPT] ??= { opened: [0] };
    if (writing?.text) cell.source = `${LEAD}\n${asMarkdown(writing.text)}`;
  }
  return notebook;
}

// The link always leads to the work as it stands, since "Save link as" sends no click.
export function offer(links, content, type) {
  let address;
  watch(() => {
    const last = address;
    address = URL.createObjectURL(new Blob([JSON.stringify(content(), null, 1)], { type }));
    for (const link of links) link.href = address;
    if (last) setTimeout(() => URL.revokeObjectURL(last), 120_000); // a dialog may still be asking where to save it
  });
}

export function mountDownloads() {
  const [links, blank] = [all("a[download][href$='.ipynb']"), document.querySelector("script#notebook")?.textContent];
  for (const link of links) link.download = link.getAttribute("href");
  if (blank) offer(links, () => withAnswers(JSON.parse(blank)), "application/x-ipynb+json");
}

function answerIn(cell, { kind, start }) {
  const code = joined(cell.source).replaceAll("\r\n", "\n").split(DRAFT)[0].replace(/^(print\()?cu\.check\(.*$/gm, "").trim();
  const data = cell.outputs?.findLast((output) => output.data?.[COURSE.recordType])?.data;
  const record = data?.[COURSE.recordType];
  if (code === start && record?.status !== "right") return {};
  const answer = kind === "choice" ? (code.match(/^answer *= *["'](.*?)["']/m)?.[1].toLowerCase() ?? code) : code;
  if (!record) return { answer };
  const [, heading = "", detail = ""] = joined(data["text/plain"]).replace(/\nStuck\?.*/, "").match(/^(.*?\.) ?(.*)$/s) ?? [];
  const verdict = { status: record.status, heading, detail, mistake: record.mistake };
  return { answer, checked: answer, verdict, first: record.first, passed: record.status === "right" ? { answer, verdict } : null };
}

// `handedOut` has each cell that a learner types in, as it began. The error is for the reader.
export function workIn(notebook, handedOut) {
  if (notebook.metadata?.course_format !== FORMAT) {
    throw new RangeError("It is not a lesson of this edition. If it is an older one, run `python start.py update` first.");
  }
  const found = empty();
  for (const cell of notebook.cells) {
    const id = cell.metadata?.exercise ?? cell.metadata?.course_step?.id ?? cell.id;
    const start = Object.hasOwn(handedOut, id) && handedOut[id];
    if (cell.metadata?.[KEPT] && Object.hasOwn(COURSE.asks, id)) found.choices[id] ??= cell.metadata[KEPT];
    if (start.kind === "writing") {
      if (joined(cell.source) !== start.start) found.writing[start.lesson] = { text: fromMarkdown(joined(cell.source)) };
    } else if (start && cell.cell_type === "code" && !found.exercises[id]?.passed) {
      const entry = answerIn(cell, start);
      if (entry.answer !== undefined) found.exercises[id] = entry;
    }
  }
  const isWorked = (stage) => stage.steps.some(({ id }) => found.exercises[id] || found.choices[id]);
  found.reader.last = { lesson: COURSE.stages.find(isWorked)?.name };
  return sound(found);
}
