// Exercises that are typed or chosen, and the written recommendation.

const CHANGED = "You have changed your code since this check.";

function loading(exercise, share) {
  const bar = exercise.querySelector("progress") ?? make("progress", { ariaLabel: "The download of Python" });
  if (share < 1) bar.value = share;
  else bar.removeAttribute("value"); // starting takes a time that is not known
  tell(exercise, note(share < 1 ? "Loading Python." : "Starting Python.", "Later checks will be quick."), bar);
}

// On a small screen the feedback may arrive just below it. A reader who has scrolled away is left there.
function reveal(exercise) {
  const { top, bottom } = exercise.getBoundingClientRect();
  if (top < innerHeight && bottom > innerHeight) exercise.querySelector(".feedback").scrollIntoView({ block: "nearest" });
}

for (const exercise of all("[data-kind=code]")) {
  const id = exercise.dataset.exercise;
  const [box, button] = [exercise.querySelector("textarea"), exercise.querySelector(".check")];
  let busy = false;
  let passing = whyNoPython(); // a note, which is shown until the next check and is never stored

  const show = () => {
    const { answer = box.defaultValue, checked, verdict } = work.exercises[id] ?? {};
    if (box.value !== answer) box.value = answer;
    fitHeight(box);
    button.ariaDisabled = busy;
    if (busy) return;
    const stale = !passing && verdict && checked !== answer;
    tell(exercise, passing ?? verdict, ...(stale ? [make("p", { className: "stale" }, CHANGED)] : []));
  };
  const check = async () => {
    if (busy || whyNoPython()) return;
    const code = box.value;
    busy = true;
    remember("exercises", id, { answer: code });
    tell(exercise, note("Checking.", ""));
    const request = { id, code, first: work.exercises[id].first ?? "", seconds: Number(exercise.dataset.seconds) };
    const verdict = await runCode(request, (share) => loading(exercise, share));
    [busy, passing] = [false, verdict.status === "note" ? verdict : null];
    if (passing) show();
    else rememberVerdict(id, code, verdict);
    reveal(exercise);
  };

  makeEditor(box, check);
  box.oninput = () => {
    remember("exercises", id, { answer: box.value });
    warmUp();
  };
  Object.assign(button, { onclick: check, disabled: Boolean(whyNoPython()) });
  exercise.querySelector(".reset").onclick = () => {
    if (box.value === box.defaultValue || !confirm("Replace your code with the starting code?")) return;
    passing = whyNoPython();
    remember("exercises", id, { answer: undefined, checked: undefined, verdict: undefined });
  };
  watch(show);
}

for (const exercise of all("[data-kind=choice]")) {
  const id = exercise.dataset.exercise;
  for (const button of all("button", exercise)) {
    button.onclick = () => {
      remember("exercises", id, { answer: button.value });
      rememberVerdict(id, button.value, resultOf(button));
      reveal(exercise);
    };
  }
  watch(() => tell(exercise, resultOf(press(exercise, work.exercises[id]?.answer))));
}

for (const writing of all("[data-writing]")) {
  const [id, box] = [writing.dataset.writing, writing.querySelector("textarea")];
  box.oninput = () => remember("writing", id, { text: box.value });
  watch(() => {
    const text = work.writing[id]?.text ?? box.defaultValue;
    if (box.value !== text) box.value = text;
  });
}
