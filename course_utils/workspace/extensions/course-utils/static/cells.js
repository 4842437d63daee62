// A notebook's cells: what each asks, and what it keeps. All of it is in the cell's own metadata, so it
// needs no kernel, and outlives running the cell again or clearing its output.

import { mountChoice, seen, stillMissed, toldOfGuess } from "./choice.js";
import { all, make, say } from "./dom.js";
import { PASSED, TRIED, UNTRIED, isEarly, stateOf } from "./route.js";

export const [STEP, ASKS, KEPT] = ["course_step", "course_asks", "course_kept"];
const ASKS_TYPE = "application/vnd.course-utils.asks+json";
const RECORD_TYPE = "application/vnd.course-utils.record+json";
const FOLDS = "details.cu-answer, details.cu-help";

// These take a cell as it is saved.
const output = (cell, type) => cell.outputs?.findLast((each) => each.data?.[type])?.data[type];
const hasPassed = (cell) => output(cell, RECORD_TYPE)?.status === "right";

export function stateOfCell(cell) {
  const asks = cell.metadata[ASKS];
  if (asks) return stateOf(asks.kind, asks.questions.map((question) => question.key), cell.metadata[KEPT]);
  const status = output(cell, RECORD_TYPE)?.status ?? "not attempted";
  return status === "right" ? PASSED : status === "not attempted" ? UNTRIED : TRIED;
}

// The cells of each lesson that comes before this one in its folder, as last saved.
async function earlierLessons(app, path) {
  const { contents } = app.serviceManager;
  const [, folder = "", name] = path.match(/^(?:(.*)\/)?(.*)$/s);
  const files = (await contents.get(folder)).content.filter((file) => /^\d\d_.*\.ipynb$/.test(file.name) && file.name.slice(0, 2) < name.slice(0, 2));
  files.sort((a, b) => a.name.localeCompare(b.name));
  const read = async (file) => JSON.parse((await contents.get(file.path, { type: "file", format: "text", content: true })).content).cells;
  return (await Promise.allSettled(files.map(read))).map(({ value }) => (Array.isArray(value) ? value : []));
}

function keep(model, change) {
  const kept = change(model.getMetadata(KEPT) ?? {});
  if (JSON.stringify(kept) === JSON.stringify(model.getMetadata(KEPT) ?? {})) return;
  model.setMetadata(KEPT, kept);
}

function control(app, panel, cell, asks, goTo) {
  const earlier = () => earlierLessons(app, panel.context.path);
  const element = make("div");
  const show = mountChoice(element, asks, {
    keep(change) {
      keep(cell.model, change);
      refresh();
      if (panel.context.contentsModel?.writable) panel.context.save().catch(() => {}); // JupyterLab shows any error
    },
    link: ({ lesson, heading }, words) =>
      make("a", { href: "#", onclick: (event) => (event.preventDefault(), goTo(`${lesson}.ipynb`, heading)) }, words),
    isEarly: async () => isEarly((await earlier()).map((cells) => cells.some(hasPassed))),
    afterGuess: "Run the code below, and then open its answer.",
  });
  let offered = [];
  const refresh = () => show(cell.model.getMetadata(KEPT), offered);
  if (asks.kind === "warm-up") {
    earlier().then((lessons) => {
      const quizzes = lessons.flat().filter((each) => each.metadata?.[ASKS]);
      offered = stillMissed(quizzes.map(({ metadata }) => ({ asks: metadata[ASKS], kept: metadata[KEPT] })));
      refresh();
    });
  }
  return { element, refresh };
}

// A lesson's cell says what it asks in its metadata, and one that calls `cu.quiz` in its output.
function ask(app, panel, cell, goTo) {
  let [asked, mounted] = [undefined, null];
  const update = () => {
    const asks = cell.model.getMetadata(ASKS) ?? output({ outputs: cell.model.outputs?.toJSON() }, ASKS_TYPE);
    if (JSON.stringify(asks) !== asked) {
      asked = JSON.stringify(asks);
      mounted?.element.remove();
      mounted = asks && control(app, panel, cell, asks, goTo);
      if (mounted) cell.node.append(mounted.element);
    }
    mounted?.refresh();
  };
  cell.model.metadataChanged.connect(update, cell);
  cell.model.outputs?.changed.connect(update, cell);
  update();
}

// Folds stay as they were left. Opening a guess's answer is the moment at which the guess is told.
function remember(panel, cell) {
  const guess = () => [...panel.model.cells].find((each) => `${each.id}-answer` === cell.model.id && each.getMetadata(ASKS));
  const tell = (fold, model) => {
    const line = fold.querySelector(".cu-said") ?? make("div", { className: "cu-said" });
    fold.querySelector("summary").after(line);
    say(line, toldOfGuess(model.getMetadata(ASKS), model.getMetadata(KEPT) ?? {}));
  };
  const restored = new WeakSet();
  const restore = () =>
    all(FOLDS, cell.node).forEach((fold, place) => {
      if (restored.has(fold)) return;
      restored.add(fold);
      fold.open = Boolean(cell.model.getMetadata(KEPT)?.opened?.includes(place));
      fold.ontoggle = () => {
        const opened = all(FOLDS, cell.node).flatMap((each, n) => (each.open ? [n] : []));
        keep(cell.model, (kept) => ({ ...kept, opened }));
        const model = fold.open && guess();
        if (!model) return;
        keep(model, (kept) => seen(model.getMetadata(ASKS), kept));
        tell(fold, model);
      };
    });
  new MutationObserver(restore).observe(cell.node, { childList: true, subtree: true });
  restore();
}

export async function bringToLife(app, panel, cell, goTo) {
  await cell.ready;
  if (cell.isDisposed) return;
  ask(app, panel, cell, goTo);
  if (cell.model.type === "markdown") remember(panel, cell);
}
