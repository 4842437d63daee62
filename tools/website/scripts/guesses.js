// Guesses and quizzes. Both are folds, which can be opened even where no script runs.

for (const guess of all("[data-guess]")) {
  const [id, outcome] = [guess.dataset.guess, guess.nextElementSibling];
  const summary = outcome.querySelector("summary");
  const invitation = summary.textContent;
  let shown = false;

  // Only the first choice counts, since after it the answer is in view.
  const choose = (option) => id in work.guesses || remember("guesses", id, { option });
  for (const button of all("button", guess)) button.onclick = () => choose(button.value);
  summary.onclick = (event) => {
    if (shown) return;
    event.preventDefault();
    choose(null);
  };
  watch(() => {
    const made = work.guesses[id];
    press(guess, made?.option);
    for (const button of all("button", guess)) button.ariaDisabled = Boolean(made);
    summary.textContent = made ? "What happens" : invitation;
    if (shown !== Boolean(made)) outcome.open = shown = Boolean(made);
  });
}

for (const quiz of all("[data-quiz]")) {
  let number = 0;
  for (const part of all("p > b, details", quiz)) {
    if (!part.matches("details")) {
      number += 1;
      continue;
    }
    const [id, summary] = [`${quiz.dataset.quiz}: ${number}`, part.querySelector("summary")];
    const letter = summary.textContent[0];
    summary.onclick = (event) => {
      event.preventDefault();
      remember("quizzes", id, { [letter]: !part.open });
    };
    watch(() => (part.open = Boolean(work.quizzes[id]?.[letter])));
  }
}
