// The way through the course. route.py has the same rule, with its reasons, and a test holds the two equal.

export const [UNTRIED, TRIED, PASSED] = [0, 1, 2];

export const counts = (step) => ["exercise", "task", "test"].includes(step.kind) && !step.aside;
export const isDone = (stage, states) => stage.steps.filter(counts).every((step) => states[step.id] === PASSED);
export const isBegun = (stage, states) => stage.steps.some((step) => states[step.id]);
export const isFinished = (stages, states) => stages.every((stage) => stage.optional || isDone(stage, states));

export function stepIn(stage, states) {
  const reached = stage.steps.findLastIndex((step) => states[step.id]);
  const isWanted = (step, place) => counts(step) || (place >= reached && !step.aside);
  return stage.steps.find((step, place) => isWanted(step, place) && states[step.id] !== PASSED) ?? null;
}

export function following(stages, states, last) {
  const start = Math.max(0, stages.findIndex((stage) => stage.name === last));
  const waits = (stage) => stage.steps.some((step) => step.kind === "test" && !states[step.id]);
  for (const stage of [...stages.slice(start), ...stages.slice(0, start)].sort((a, b) => waits(a) - waits(b))) {
    if (stage.optional && !stages[start].optional) continue;
    if (!isBegun(stage, states)) return { stage, step: null };
    const step = stepIn(stage, states);
    if (step && (stage.name === last || !isDone(stage, states))) return { stage, step };
  }
  return null;
}

// The state of a guess, a quiz or the test, as in choices.py.
export function stateOf(kind, keys, { chosen = {}, sittings = [], scored } = {}) {
  const isBegun = Object.keys(chosen).length > 0;
  if (kind === "test") return sittings.some((each) => !each.before) ? PASSED : isBegun && !scored ? TRIED : UNTRIED;
  return !isBegun ? UNTRIED : keys.every((key) => key in chosen) ? PASSED : TRIED;
}

// Whether the test is offered as one before the course: Part I has five lessons. It takes whether each has a pass.
export const isEarly = (passes) => passes.filter(Boolean).length < 5;

// What the step is called within its lesson.
export function named(step) {
  const hasSection = step.title && !["warm-up", "quiz", "test"].includes(step.kind);
  return hasSection ? `the ${step.kind} in “${step.title}”` : `the ${step.kind}`;
}
