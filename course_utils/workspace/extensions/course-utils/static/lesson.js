// The course's extension to JupyterLab. It brings the cells to life, and opens a lesson at the learner's place.

import { STEP, bringToLife, stateOfCell } from "./cells.js";
import { make } from "./dom.js";
import { isBegun, named, stepIn } from "./route.js";

const HOLDS_AN_ANSWER = ".cu-answer, .cu-help, .cu-choice";
const RUN_ABOVE = "course-utils:run-above";
const asSlug = (heading) => heading.trim().replaceAll(" ", "-");
const sentWhere = new WeakSet(); // notebooks that a link has opened at a place of its own

function isInView(cell, notebook) {
  const [own, view] = [cell?.node, notebook.node].map((node) => node?.getBoundingClientRect());
  return own?.height > 0 && own.bottom > view.top && own.top < view.bottom;
}

// A notebook cannot scroll to a cell until it has drawn it, which may take many seconds. Then the cells
// above it grow. So it is held in place until it has been in view for a moment, or the learner moves.
async function showCell(panel, place) {
  const notebook = panel.content;
  await panel.revealed;
  notebook.activeCellIndex = place;
  const top = notebook.widgets[place].model.type === "code" ? Math.max(0, place - 1) : place; // an exercise's question
  const moved = new AbortController();
  for (const name of ["wheel", "pointerdown", "keydown"]) addEventListener(name, () => moved.abort(), { capture: true, signal: moved.signal });
  for (let tries = 0, seen = 0; tries < 240 && seen < 12 && !moved.signal.aborted && !panel.isDisposed; tries++) {
    seen += isInView(notebook.widgets[top], notebook);
    notebook.scrollToItem(top, "start").catch(() => {}); // a later scroll may overtake it
    await new Promise((wake) => setTimeout(wake, 250));
  }
  moved.abort();
}

// JupyterLab's own does not find a heading that ends in "?", or a cell of a notebook that is still loading.
function followLinks(panel) {
  const asUsual = panel.setFragment.bind(panel);
  panel.setFragment = async (fragment) => {
    if (!fragment) return;
    sentWhere.add(panel);
    await panel.context.ready;
    const wanted = decodeURIComponent(fragment.replace(/^#/, ""));
    const headings = (cell) => (cell.type === "markdown" ? [...cell.sharedModel.getSource().matchAll(/^#+ (.*)/gm)] : []);
    const isWanted = (cell) => wanted === `cell-id=${cell.id}` || headings(cell).some((found) => asSlug(found[1]) === wanted);
    const place = [...panel.model.cells].findIndex(isWanted);
    if (place < 0 || !panel.model.getMetadata("course_cells")) asUsual(fragment);
    else showCell(panel, place);
  };
}

// A choice saves the notebook. If Ctrl+S or the autosave overlapped with that, JupyterLab would take
// one save for someone else's, and ask whether to overwrite it. So they take turns.
function saveInTurn(context) {
  const asUsual = context.save.bind(context);
  let [last, waiting] = [Promise.resolve(), null];
  const begin = () => {
    waiting = null;
    return context.isDisposed || asUsual();
  };
  context.save = () => (last = waiting ??= last.then(begin, begin));
}

function resume(app, panel) {
  const cells = [...panel.model.cells].map((cell) => cell.toJSON());
  const steps = cells.filter((cell) => cell.metadata[STEP]);
  const states = {};
  for (const cell of steps) states[cell.metadata[STEP].id] = Math.max(stateOfCell(cell), states[cell.metadata[STEP].id] ?? 0);
  const stage = { steps: steps.map((cell) => cell.metadata[STEP]) };
  const step = isBegun(stage, states) && stepIn(stage, states);
  if (!step || sentWhere.has(panel)) return;
  const place = cells.findIndex((cell) => cell.metadata[STEP] === step);
  showCell(panel, place);
  if (!cells.slice(0, place).some((cell) => cell.cell_type === "code")) return;
  const action = { label: "Run the cells above it", commandId: RUN_ABOVE, args: { panel: panel.id, cell: cells[place].id } };
  return app.commands.execute("apputils:notify", { message: `Welcome back. Next: ${named(step)}.`, options: { autoClose: 20_000, actions: [action] } });
}

// A lesson in a tab behind another waits until it is looked at, and its offer leaves when the learner does.
function resumeWhenSeen(app, panel) {
  let [timer, offer, isDone] = [];
  const onChange = async () => {
    clearTimeout(timer);
    if (app.shell.currentWidget !== panel) return (await offer) && app.commands.execute("apputils:dismiss-notification", { id: await offer });
    if (!isDone) timer = setTimeout(() => ([isDone, offer] = [true, resume(app, panel)]), 150); // a link names its place just after it opens
  };
  app.shell.currentChanged.connect(onChange);
  panel.disposed.connect(() => setTimeout(() => (onChange(), app.shell.currentChanged.disconnect(onChange))));
  onChange();
}

async function runAbove(app, wanted) {
  const panel = [...app.shell.widgets("main")].find((each) => each.id === wanted.panel);
  const place = [...(panel?.model.cells ?? [])].findIndex((cell) => cell.id === wanted.cell);
  if (place < 0) return;
  await panel.sessionContext.ready;
  app.shell.activateById(panel.id);
  await new Promise(requestAnimationFrame); // by then it is the notebook that a command acts on
  panel.content.activeCellIndex = place;
  await app.commands.execute("notebook:run-all-above");
  showCell(panel, place);
}

function attach(app, panel) {
  const goTo = async (file, heading) => {
    const path = panel.context.path.replace(/[^/]*$/, () => file);
    (await app.commands.execute("docmanager:open", { path }))?.setFragment(`#${encodeURIComponent(asSlug(heading))}`);
  };
  const alive = new WeakSet();
  const wake = () => {
    for (const cell of panel.content.widgets.filter((each) => !alive.has(each))) {
      alive.add(cell);
      bringToLife(app, panel, cell, goTo);
    }
  };
  followLinks(panel);
  saveInTurn(panel.context);
  panel.context.ready.then(async () => {
    wake();
    panel.model.cells.changed.connect(() => setTimeout(() => panel.isDisposed || wake())); // by then, each has its widget
    await Promise.all([panel.revealed, app.restored]);
    resumeWhenSeen(app, panel);
  });

  // A double click would show a fold's source, with the solution. Enter would do so in place of pressing a button.
  const stop = (event) => event.stopPropagation();
  panel.node.addEventListener("dblclick", (event) => event.target.closest(".jp-MarkdownCell.jp-mod-rendered")?.querySelector(HOLDS_AN_ANSWER) && stop(event), true);
  panel.node.addEventListener("keydown", (event) => event.key === "Enter" && !event.shiftKey && event.target.closest(HOLDS_AN_ANSWER) && stop(event), true);
}

export const plugin = {
  id: "course-utils:lesson",
  autoStart: true,
  activate(app) {
    document.head.append(make("link", { rel: "stylesheet", href: new URL("lesson.css", import.meta.url) }));
    app.commands.addCommand(RUN_ABOVE, { execute: (wanted) => runAbove(app, wanted) });
    app.docRegistry.addWidgetExtension("Notebook", { createNew: (panel) => attach(app, panel) });
  },
};
