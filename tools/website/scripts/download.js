// A lesson as a notebook, with the reader's answers in its cells and their verdicts under them.

const asPython = JSON.stringify; // for the text of an option, the two agree
// JupyterLab reads the text twice, the second time for maths, so a dollar sign is escaped twice.
const asMarkdown = (text) => text.replace(/[\\`*_<>[\]#&~|]/g, "\\$&").replaceAll("$", "\\\\$$").replace(/^/gm, "> ");

// An answer that passed is the one to hand in, whatever the reader tried afterwards.
function toHandIn(id) {
  const { answer, checked, verdict, passed } = work.exercises[id] ?? {};
  return passed ?? { answer, verdict: asPython(checked) === asPython(answer) ? verdict : undefined };
}

function fillIn(cell) {
  const id = cell.metadata.exercise;
  const { answer, verdict } = toHandIn(id);
  const { kind, check } = document.querySelector(`[data-exercise="${id}"]`)?.dataset ?? {};
  if (answer === undefined || !kind) return;
  if (kind === "choice") cell.source = `answer = ${asPython(answer)}\n\n${check}`;
  if (kind === "code") {
    const draft = (work.exercises[id].answer ?? answer).trimEnd();
    cell.source = `${answer.trimEnd()}\n\n\n${check}`;
    if (draft !== answer.trimEnd()) cell.source += `\n\n# After that passed, you wrote:\n${draft.replace(/^/gm, "# ")}`;
  }
  if (!verdict) return;
  const misses = kind === "exam" ? missesIn(answer) : [];
  const lines = [`${verdict.heading} ${verdict.detail}`.trim(), ...misses.map((miss) => `Question ${miss.number}: read ${miss.place}.`)];
  const record = { exercise: id, status: verdict.status, mistake: verdict.mistake ?? null, missed: misses.map((miss) => miss.number), first: work.exercises[id].first };
  cell.outputs = [{ output_type: "display_data", metadata: {}, data: { "text/plain": lines.join("\n"), [COURSE.recordType]: record } }];
}

function withAnswers(notebook) {
  const letters = toHandIn(document.querySelector("[data-kind=exam]")?.dataset.exercise).answer ?? {};
  for (const cell of notebook.cells) {
    const number = cell.metadata.question;
    const writing = work.writing[document.querySelector(`[data-cell="${cell.id}"]`)?.dataset.writing];
    if (cell.metadata.exercise) fillIn(cell);
    if (number in letters) cell.source = `answers[${number}] = ${asPython(letters[number])}`;
    if (writing) cell.source = `> **My recommendation.**\n${asMarkdown(writing.text)}`;
  }
  return notebook;
}

for (const link of all("a[download][href$='.ipynb']")) {
  link.download = link.getAttribute("href");
  link.onclick = () => {
    const notebook = withAnswers(JSON.parse(document.querySelector("script#notebook").textContent));
    link.href = URL.createObjectURL(new Blob([JSON.stringify(notebook, null, 1)], { type: "application/x-ipynb+json" }));
  };
}
