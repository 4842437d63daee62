// A lesson as a notebook, with the reader's answers in its cells and their verdicts under them.

const asPython = JSON.stringify; // for the text of an option, the two agree
const asMarkdown = (text) => text.replace(/[\\`*_<>[\]#$&~|]/g, "\\$&").replace(/^/gm, "> ");

function fillIn(cell) {
  const id = cell.metadata.exercise;
  const { answer, checked, verdict } = work.exercises[id] ?? {};
  const kind = document.querySelector(`[data-exercise="${id}"]`)?.dataset.kind;
  if (answer === undefined || !kind) return;
  const check = cell.source.slice(cell.source.lastIndexOf("cu.check("));
  if (kind === "code") cell.source = `${answer.trimEnd()}\n\n\n${check}`;
  if (kind === "choice") cell.source = `answer = ${asPython(answer)}\n\n${check}`;
  if (verdict && asPython(checked) === asPython(answer)) {
    cell.outputs = [{ output_type: "display_data", metadata: {}, data: { "text/plain": `${verdict.heading} ${verdict.detail}` } }];
  }
}

function withAnswers(notebook) {
  const letters = work.exercises[document.querySelector("[data-kind=exam]")?.dataset.exercise]?.answer ?? {};
  for (const cell of notebook.cells) {
    const number = cell.source.match(/^answers\[(\d+)\] = \.\.\.$/)?.[1];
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
