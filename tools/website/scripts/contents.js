// What is done, beside each lesson in the contents, and the home page's two buttons.

function standing(lesson) {
  const exercises = COURSE.lessons[lesson].map((id) => work.exercises[id]).filter(Boolean);
  const [passed, total] = [exercises.filter((each) => each.passed).length, COURSE.lessons[lesson].length];
  // A test is done once it has a score. Few will get every question right.
  const score = exercises.find((each) => typeof each.answer === "object")?.verdict?.heading;
  if (score) return { begun: true, done: true, words: score };
  const begun = exercises.length > 0 || Object.keys(work.guesses).some((id) => id.startsWith(lesson));
  const done = total > 0 && passed === total;
  return { begun, done, words: done ? "✓ done" : begun && total ? `${passed} of ${total}` : "" };
}

for (const link of all(".sidebar-tree a, .toctree-wrapper a")) {
  const lesson = link.pathname.match(/\/notebooks\/(\w+)/)?.[1];
  if (!(lesson in COURSE.lessons)) continue;
  const badge = make("span", { className: "standing" });
  link.append(" ", badge);
  watch(() => {
    const { words, done } = standing(lesson);
    badge.textContent = words;
    badge.classList.toggle("done", done);
  });
}

// It leads to the furthest lesson that was begun, or past it once that is done. The test may be taken first.
for (const button of all("a.start")) {
  const [names, invitation] = [Object.keys(COURSE.lessons), button.textContent];
  watch(() => {
    const furthest = names.slice(0, -1).findLastIndex((lesson) => standing(lesson).begun);
    const next = furthest < 0 ? names[0] : names[furthest + (standing(names[furthest]).done ? 1 : 0)];
    button.href = `notebooks/${next}.html`;
    button.textContent = furthest < 0 ? invitation : `Continue with lesson ${next.slice(0, 2)}`;
  });
}

for (const button of all("button#clear")) {
  button.onclick = () => {
    if (!confirm("Clear all your answers, guesses and progress from this browser? This cannot be undone.")) return;
    forgetAll();
    button.nextElementSibling.textContent = "Your work has been cleared.";
  };
}
