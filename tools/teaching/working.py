"""One way to answer a job, as code. It fits that job alone."""

from json import dumps

from course_utils.homework.jobs import Job

# For each kind of goal: when a candidate may be taken, and what is then to be as high as it can.
GOALS = {
    "recall": ("counts.recall >= {0.limit}", "-counts.fp"),
    "precision": ("counts.precision >= {0.limit}", "counts.tp"),
    "false_positive_rate": ("counts.false_positive_rate <= {0.limit}", "counts.tp"),
    "flags": ("counts.tp + counts.fp <= {0.limit:g}", "counts.tp"),
    "cost": ("", "-({0.fp_cost} * counts.fp + {0.fn_cost} * counts.fn)"),
}
SHARES = {
    "precision": "tp, tp + fp",
    "recall": "tp, tp + fn",
    "specificity": "tn, tn + fp",
    "accuracy": "tp + tn, len(test)",
}
RECOMMENDATION = """\
Test the model further before we rely on it. I tried it on {c.total} cases, of which {positives} were
positive. They did not train the model or choose its threshold. It caught {c.tp} of the positives and
missed {c.fn}, and it raised {c.fp} false alarms. *(Here, say what each error means in this job.)* It is
right about {c.accuracy:.0%} of the cases. Giving them all the commoner label would be right about
{baseline:.0%}, but would not tell one case from another. I chose the threshold on other cases.
*(Here, give the goal, and say whether the test met it.)* In use, {share:.0%} of the cases will be
positive. There, about {in_use:.0%} of its flags would be right, against {c.precision:.0%} here. All of
this assumes that each class will look in use as it did in the test."""


def _quoted(text: str) -> str:
    return dumps(text, ensure_ascii=False)


def _repair(job: Job, truth: str) -> str:
    colleague, score = job.colleagues, _quoted(job.column("", job.setting.positive))
    threshold, lines = str(colleague.threshold), []
    if colleague.flaw.name == "chosen_on_test":
        threshold = "tried[np.argmax(f1s)]"
        lines += [
            'rows = trial[trial["part"] == "validation"]',
            f"tried = np.unique(rows[{score}])",
            f"f1s = [cu.f1(rows{truth}, rows[{score}] >= each) for each in tried]",
        ]
    metric = colleague.flaw.code.rpartition("\n")[2].partition("(")[0]
    flags = "" if metric == "cu.roc_auc" else f" >= {threshold}"
    lines.append('rows = trial[trial["part"] == "test"]')
    return "\n".join([*lines, f"repaired = {metric}(rows{truth}, rows[{score}]{flags})"])


def working(job: Job) -> dict[str, str]:
    """By question."""
    positive, aim, share = job.setting.positive, job.aim, job.prevalence
    truth = f"[{_quoted(job.truth_column)}] == {_quoted(positive)}"
    columns = {model: job.column(model, positive) for model in job.test.scores}
    allowed, merit = (text.format(aim) for text in GOALS[aim.kind])
    c = job.test.counts(job.best.model, job.best.threshold)
    [letter] = [k for k, flaw in job.colleagues.options.items() if flaw is job.colleagues.flaw]
    if has_two := len(columns) > 1:
        score, choice = "[columns[detector]]", "detector, threshold"
        opening = f"columns = {dumps(columns)}\noptions = []\nfor detector in columns:\n"
    else:
        score, choice, opening = f"[{_quoted(columns[''])}]", "threshold", "options = []\n"
    search = [
        f"for threshold in np.unique(choosing{score}):",
        f"    counts = cu.confusion_counts(choosing{truth}, choosing{score} >= threshold)",
        *([f"    if not {allowed}:", "        continue"] if allowed else []),
        f"    options.append(({merit}, {choice}))",
    ]
    average_precisions = "\n".join(
        f"average_precision_{model} = cu.average_precision(choosing{truth}, choosing[{_quoted(name)}])"
        for model, name in columns.items()
    )
    return {
        "learner": f"learner = {_quoted(job.learner)}",
        "threshold": opening
        + "".join(f"{'    ' * has_two}{line}\n" for line in search)
        + f"_, {choice} = max(options)",
        "counts": f"final = cu.confusion_counts(test{truth}, test{score} >= threshold)\n"
        "tp, fp, fn, tn = final.tp, final.fp, final.fn, final.tn",
        "rates": f"precision, recall, rate = final.precision, final.recall, final.{job.rate}",
        "baseline": "accuracy = (tp + tn) / len(test)\nbaseline = max(tp + fn, tn + fp) / len(test)",
        "ranking": average_precisions
        if has_two
        else f"chance = cu.roc_auc(test{truth}, test{score})",
        "promise": f"promise = cu.share_interval({SHARES.get(job.rate)}).low",
        "cost": f"cost = ({aim.fp_cost} * fp + {aim.fn_cost} * fn) / len(test)",
        "in_use": f"caught = {share} * tp / (tp + fn)\nfalse_alarms = (1 - {share}) * fp / (fp + tn)\n"
        "precision_in_use = caught / (caught + false_alarms)",
        "diagnosis": f'flaw = "{letter}"',
        "repair": _repair(job, truth),
        "recommendation": RECOMMENDATION.format(
            c=c,
            positives=c.tp + c.fn,
            baseline=max(c.prevalence, 1 - c.prevalence),
            share=share,
            in_use=c.at_prevalence(share).precision,
        ),
    }
