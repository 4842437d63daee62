// On the home page: stored work whose exercise, guess or question is no longer in any lesson.

function earlierWork() {
  const set = new Set([...Object.values(COURSE.lessons).flat(), ...COURSE.asked]);
  const gone = (part) => Object.entries(work[part]).filter(([id]) => !set.has(id));
  const item = (name, ...parts) => make("li", {}, make("b", {}, name), ...parts);
  const said = (verdict) => (verdict ? [make("p", {}, `${verdict.heading} `, ...withCode(verdict.detail))] : []);
  const answered = ({ answer, verdict }) => (answer === undefined ? [] : [make("pre", { tabIndex: 0 }, answer), ...said(verdict)]);
  return [
    ...gone("exercises").map(([id, { answer, checked, verdict, passed }]) => {
      const last = { answer, verdict: checked === answer ? verdict : undefined };
      return item(id, ...(passed ? answered(passed) : []), ...(passed?.answer === answer ? [] : answered(last)));
    }),
    ...gone("guesses").map(([id, { option }]) =>
      item(`A guess in lesson ${id.slice(0, 2)}`, `: you chose “${option ?? "to skip it"}”, and the answer was “${id.slice(id.indexOf(": ") + 2)}”.`),
    ),
    ...gone("quizzes").map(([id, letters]) => item(`Quiz ${id}`, `: you opened ${Object.keys(letters).join(", ")}.`)),
  ];
}

for (const fold of all("details#earlier")) {
  watch(() => {
    const items = earlierWork();
    fold.hidden = !items.length;
    fold.querySelector("ul").replaceChildren(...items);
  });
}
