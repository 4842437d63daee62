// The final test. The checker has judged each option, and written the score for each number of misses.

// The questions that these letters get wrong, each with the section to read.
const missesIn = (letters) =>
  all("[data-question]").flatMap((question) => {
    const number = Number(question.dataset.question);
    const miss = resultOf(all("button", question).find((button) => button.value === letters[number]));
    return miss ? [{ number, ...miss }] : [];
  });

for (const exam of all("[data-kind=exam]")) {
  const id = exam.dataset.exercise;
  const questions = all("[data-question]");
  const answers = () => work.exercises[id]?.answer ?? {};
  const chosen = () => questions.map((question) => [question.dataset.question, press(question, answers()[question.dataset.question])]);
  const misses = () => missesIn(answers());

  const advice = ({ number, link, place, reason }) =>
    make(
      "div",
      {},
      make("p", {}, `Question ${number}: read `, make("a", { href: link }, place)),
      make("details", {}, make("summary", {}, "The answer, and why"), reason),
    );

  for (const question of questions) {
    for (const button of all("button", question)) {
      button.onclick = () => {
        const answer = { ...answers(), [question.dataset.question]: button.value };
        remember("exercises", id, { answer, checked: undefined, verdict: undefined });
      };
    }
  }
  exam.querySelector(".check").onclick = () => {
    const waiting = chosen().filter(([, button]) => !button);
    if (waiting.length) {
      const links = waiting.flatMap(([number]) => [" ", make("a", { href: `#question-${number}` }, number)]);
      const early = note("Not finished yet.", `The score comes when all ${questions.length} questions have an answer.`);
      return tell(exam, early, make("p", { className: "waiting" }, "Still to answer:", ...links));
    }
    rememberVerdict(id, answers(), JSON.parse(exam.dataset.scores)[misses().length]);
  };
  exam.querySelector(".reset").onclick = () => {
    if (!confirm("Clear your answers to all the questions?")) return;
    remember("exercises", id, { answer: undefined, checked: undefined, verdict: undefined });
    scrollTo(0, 0);
  };
  watch(() => {
    chosen();
    const [verdict, missed] = [work.exercises[id]?.verdict, misses()];
    tell(exam, verdict, ...(verdict ? missed.map(advice) : []));
  });
}
