"""Speed and memory, beside a peer in the same run.

python tools/benchmark.py [metrics] [intervals] [report] [slider] [lessons] [progress]
"""

import argparse
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
import tracemalloc
from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

import nbformat
import numpy as np
import pandas as pd
import polars as pl
from nbclient import NotebookClient
from playwright.sync_api import Page
from scipy import stats
from sklearn import metrics as sk

import blocks
import contents
import course_utils as cu
import forms
import lab
from course_utils.metrics.inputs import Array
from course_utils.workspace.learners import learners_in

SCORES = """
import numpy as np, course_utils as cu
random = np.random.default_rng(0)
y = random.integers(0, 2, {rows})
scores = 1 / (1 + np.exp(-random.normal(2 * y - 1)))
texts = np.resize(cu.load_messages().texts, {rows})
"""
INTERACT = """
import matplotlib.pyplot as plt
from ipywidgets import interact
from sklearn import metrics as sk
fpr, tpr, _ = sk.roc_curve(y, scores)

@interact(threshold=(0.0, 1.0, 0.01))
def draw(threshold=0.5):
    flagged = scores >= threshold
    _, (a, b, c, d) = plt.subplots(1, 4, figsize=(12, 3))
    a.hist([scores[y == 0], scores[y == 1]], bins=30)
    a.axvline(threshold)
    sk.ConfusionMatrixDisplay.from_predictions(y, flagged, ax=b, colorbar=False)
    rates = [f(y, flagged) for f in (sk.accuracy_score, sk.precision_score, sk.recall_score, sk.f1_score)]
    c.barh(["accuracy", "precision", "recall", "F1"], rates)
    d.plot(fpr, tpr)
    d.plot(flagged[y == 0].mean(), rates[2], "o")
    plt.show()
"""
REPORT = """
from course_utils.cli import main
options = "--positive spam --by region --versus rival --fp-cost 10 --fn-cost 1".split()
main(["report", sys.argv[1], *options, "--html", sys.argv[2]])
"""
PLAIN_METRICS = """
import pandas as pd
from sklearn import metrics as sk
table = pd.read_csv(sys.argv[1])
y, scores, w = (table.actual == "spam").to_numpy(), table.score.to_numpy(), table.sample_weight.to_numpy()
for f in (sk.confusion_matrix, sk.accuracy_score, sk.precision_score, sk.recall_score, sk.f1_score, sk.balanced_accuracy_score):
    f(y, scores >= 0.5, sample_weight=w)
for f in (sk.roc_auc_score, sk.average_precision_score, sk.brier_score_loss):
    f(y, scores, sample_weight=w)
sk.confusion_matrix(y, table.rival >= 0.5, sample_weight=w), sk.roc_auc_score(y, table.rival, sample_weight=w)
for _, group in table.groupby("region"):
    sk.confusion_matrix(group.actual == "spam", group.score >= 0.5, sample_weight=group.sample_weight)
"""
# From a key press on the slider until the new picture is laid out, ready for the next frame.
ONE_STEP = """(selector) => new Promise((done) => {
    const look = () => { const e = document.querySelector(selector); return e && (e.src ?? e.textContent); };
    const before = look();
    const watcher = new MutationObserver(async () => {
        if (!look() || look() === before) return;
        watcher.disconnect();
        await document.querySelector(selector).decode?.();
        document.querySelector(selector).getBoundingClientRect();
        done((performance.now() - start) / 1000);
    });
    watcher.observe(document.body, {subtree: true, childList: true, attributes: true, characterData: true});
    const start = performance.now();
    document.querySelector(".noUi-handle").dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowRight"}));
})"""
# A process's own high-water mark. getrusage would report that of the process that started it.
PEAK = "print(next(l for l in open('/proc/self/status') if 'VmHWM' in l).split()[1])"


def seconds(work: Callable[[], object], repeat: int = 9) -> float:
    return min(timeit.repeat(work, number=1, repeat=repeat))


def compare(task: str, ours: float, peer: str, theirs: float) -> None:
    print(
        f"{task}: {1000 * ours:,.1f} ms; {peer}: {1000 * theirs:,.1f} ms; ratio {theirs / ours:.1f}"
    )


def sample(rows: int) -> tuple[Array, Array, Array]:
    random = np.random.default_rng(0)
    y = random.integers(0, 2, rows)
    scores = random.normal(y)
    return y, scores, (scores >= 0.5).astype(int)


def metrics() -> None:
    from rapidstats import metrics as rapid

    y, scores, flagged = sample(10**7)
    million = slice(10**6)
    given = pl.Series(y[million] == 1), pl.Series(scores[million])
    trios: list[tuple[Any, Any, Array, Callable[[], object]]] = [
        (cu.f1, sk.f1_score, flagged, partial(rapid.confusion_matrix, given[0], given[1] >= 0.5)),
        (cu.roc_auc, sk.roc_auc_score, scores, partial(rapid.roc_auc, *given)),
        (
            cu.average_precision,
            sk.average_precision_score,
            scores,
            partial(rapid.average_precision, *given),
        ),
        (
            cu.roc_curve,
            sk.roc_curve,
            scores,
            partial(rapid.confusion_matrix_at_thresholds, *given, metrics=["fpr", "tpr"]),
        ),
        (
            cu.pr_curve,
            sk.precision_recall_curve,
            scores,
            partial(rapid.confusion_matrix_at_thresholds, *given, metrics=["precision", "tpr"]),
        ),
    ]
    for ours, peer, answers, rapidly in trios:
        times = [seconds(partial(f, y[million], answers[million])) for f in (ours, peer)]
        compare(f"{ours.__name__}, a million rows", times[0], "scikit-learn", times[1])
        compare("  the same", times[0], "rapidstats", seconds(rapidly))
    _macro_f1()

    tasks: dict[str, Callable[[slice], object]] = {
        "f1": lambda rows: cu.f1(y[rows], flagged[rows]),
        "roc_auc": lambda rows: cu.roc_auc(y[rows], scores[rows]),
        "np.sort": lambda rows: np.sort(scores[rows]),
    }
    for name, task in tasks.items():
        print(f"{name}: ten times the rows takes {_growth(task)}")


def _macro_f1() -> None:
    random = np.random.default_rng(0)
    y = random.integers(0, 10, 10**6)
    guessed = np.where(random.random(len(y)) < 0.8, y, random.integers(0, 10, len(y)))
    names = np.array([f"digit {digit}" for digit in range(10)])
    for kind, pair, repeat in [
        ("integer", (y, guessed), 9),
        ("text", (names[y], names[guessed]), 3),
    ]:
        ours, theirs = (
            seconds(partial(f, *pair, average="macro"), repeat) for f in (cu.f1, sk.f1_score)
        )
        compare(f"macro F1, a million rows of ten {kind} labels", ours, "scikit-learn", theirs)


def _growth(task: Callable[[slice], object]) -> str:
    """A million rows that are used again and again stay in the processor's cache; ten million do not."""
    tenths = [slice(start, start + 10**6) for start in range(0, 10**7, 10**6)]
    whole, cached = seconds(lambda: task(slice(None))), seconds(lambda: task(tenths[0]))
    fresh = seconds(lambda: [task(rows) for rows in tenths]) / 10
    return f"{whole / fresh:.1f} times as long as a fresh million, {whole / cached:.1f} as a cached one"


def intervals() -> None:
    y, _, flagged = sample(10_000)
    ours = seconds(lambda: cu.bootstrap_interval(y, flagged, "f1", resamples=1000))
    options: dict[str, Any] = {"paired": True, "method": "percentile", "n_resamples": 1000}
    theirs = seconds(lambda: stats.bootstrap((y, flagged), sk.f1_score, **options), repeat=1)
    compare("bootstrap of F1, 10,000 rows", ours, "SciPy around scikit-learn", theirs)
    functions: dict[str, tuple[Callable[[cu.Counts], float], Callable[..., float]]] = {
        "F2": (lambda counts: counts.fbeta(2), partial(sk.fbeta_score, beta=2)),
        "a cost": (
            lambda counts: counts.cost(fp_cost=10, fn_cost=1),
            lambda *pair: np.sum(sk.confusion_matrix(*pair) * [[0.0, 10.0], [1.0, 0.0]]),
        ),
    }
    for name, (of_counts, of_rows) in functions.items():
        ours = seconds(partial(cu.bootstrap_interval, y, flagged, of_counts, resamples=1000))
        theirs = seconds(partial(stats.bootstrap, (y, flagged), of_rows, **options), repeat=1)
        compare(f"bootstrap of {name}, as a function", ours, "SciPy around scikit-learn", theirs)

    y, scores, _ = sample(10**6)
    other = scores + np.random.default_rng(1).normal(size=len(y))
    sort = seconds(lambda: np.argsort(scores))
    for name, work in [
        ("auc_interval", lambda: cu.auc_interval(y, scores)),
        ("compare_auc", lambda: cu.compare_auc(y, scores, other)),
    ]:
        compare(f"{name}, a million rows", seconds(work), "np.argsort", sort)
        tracemalloc.start()
        work()
        print(f"{name} allocates at most {tracemalloc.get_traced_memory()[1] / 1e6:.0f} MB")
        tracemalloc.stop()


def _process(code: str, *arguments: object) -> tuple[float, float]:
    """The best seconds of three fresh processes, imports included, and the peak memory in MB."""
    command = [sys.executable, "-c", f"import sys\n{code}\n{PEAK}", *map(str, arguments)]
    peaks = []
    took = seconds(
        lambda: peaks.append(
            subprocess.check_output(command, stderr=subprocess.DEVNULL).split()[-1]
        ),
        repeat=3,
    )
    return took, int(peaks[-1]) / 1000


def _predictions(rows: int, patients: int, features: int) -> pd.DataFrame:
    (y, scores, _), random = sample(rows), np.random.default_rng(1)
    columns = {
        "patient_id": np.char.add("P", random.integers(0, patients, rows).astype(str)),
        "sample_weight": random.integers(1, 20, rows),
        "region": np.char.add("region ", random.integers(0, 20, rows).astype(str)),
        "rival": 1 / (1 + np.exp(0.5 - random.normal(scores))),
        "actual": np.where(y, "spam", "ham"),
        "score": 1 / (1 + np.exp(0.5 - scores)),
    }
    others = {
        f"x{n}": random.random(rows) if n % 2 else random.integers(0, 2, rows)
        for n in range(features)
    }
    return pd.DataFrame(columns | others)


def report() -> None:
    sizes = [
        (10**6, 50_000, 0),
        (10**6, 500_000, 0),
        (4 * 10**6, 200_000, 0),
        (20_000, 1000, 300),
        (20_000, 1000, 1200),
    ]
    with tempfile.TemporaryDirectory() as scratch:
        file, page = Path(scratch) / "predictions.csv", Path(scratch) / "report.html"
        for rows, patients, features in sizes:
            _predictions(rows, patients, features).to_csv(file, index=False, float_format="%.8f")
            ours, theirs = _process(REPORT, file, page), _process(PLAIN_METRICS, file)
            task = f"{rows:,} rows of {patients:,} patients, with {features} features, to an HTML report"
            compare(task, ours[0], "pandas and scikit-learn", theirs[0])
            print(f"  peak memory: {ours[1]:.0f} MB against {theirs[1]:.0f} MB")


def _step(page: Page, selector: str) -> float:
    page.wait_for_selector(selector)
    times = []
    for _ in range(45):
        page.wait_for_timeout(150)
        times.append(page.evaluate(ONE_STEP, selector))
    return float(statistics.median(times))


def slider() -> None:
    plain, read = (
        "cu.threshold_explorer(y, scores)",
        "cu.threshold_explorer(y, scores, texts=texts)",
    )
    setups = {
        "interact": (1700, [INTERACT], ".jp-RenderedImage img"),
        "slider step": (1700, [plain], ".cu-caption"),
        "with texts": (1700, [read], ".cu-caption"),
        "with texts, kernel busy": (1700, [read, "while True: pass"], ".cu-caption"),
        "with texts, a million scores": (10**6, [read], ".cu-caption"),
    }
    times = {}
    with tempfile.TemporaryDirectory() as scratch, lab.running(Path(scratch)) as server:
        for number, (name, (rows, cells, selector)) in enumerate(setups.items()):
            with server.open(
                server.write(f"{number}.ipynb", SCORES.format(rows=rows), *cells)
            ) as page:
                lab.run_all(page, wait=False)
                times[name] = _step(page, selector)
    peer = times.pop("interact")
    for name, ours in times.items():
        compare(name, ours, "interact", peer)


def _run_all(notebook: nbformat.NotebookNode) -> tuple[float, float, float]:
    """Seconds for the cells, seconds with the kernel's start and end, and its peak MB (Linux only)."""
    notebook.cells.append(nbformat.v4.new_code_cell(PEAK))
    start = time.perf_counter()
    NotebookClient(notebook, extra_arguments=["--IPKernelApp.log_level=ERROR"]).execute()
    whole = time.perf_counter() - start
    stamps = [cell.metadata.execution for cell in notebook.cells if cell.cell_type == "code"]
    first, last = stamps[0]["iopub.status.busy"], stamps[-1]["iopub.status.idle"]
    cells = datetime.fromisoformat(last) - datetime.fromisoformat(first)
    return cells.total_seconds(), whole, int(notebook.cells[-1].outputs[0].text) / 1000


def run_all() -> None:
    imports = nbformat.v4.new_code_cell(
        "import ipywidgets, matplotlib.figure, sklearn.linear_model"
    )
    floor = _run_all(nbformat.v4.new_notebook(cells=[imports]))
    print(
        "Only importing the libraries: {:.1f} s, or {:.1f} s with the kernel; {:.0f} MB".format(
            *floor
        )
    )
    for source in map(blocks.read, contents.NAMES):
        cells, whole, peak = _run_all(forms.story(source))
        print(
            f"{source.name}: {cells:.1f} s ({cells / floor[0]:.1f}x), or {whole:.1f} s with the "
            f"kernel; {peak:.0f} MB ({peak / floor[2]:.1f}x)"
        )


def progress() -> None:
    """300 folders of the committed lessons, which hold all their pictures."""
    with tempfile.TemporaryDirectory() as scratch:
        folders = {str(number): Path(scratch, str(number)) for number in range(300)}
        for folder in folders.values():
            shutil.copytree(contents.NOTEBOOKS, folder, ignore=shutil.ignore_patterns("source"))
        files = list(Path(scratch).glob("*/*.ipynb"))
        ours = seconds(lambda: learners_in([Path(scratch)], Path(scratch)), repeat=3)
        peer = seconds(lambda: sum(len(json.loads(file.read_bytes())) for file in files), repeat=3)
        compare("progress of 300 learners", ours, "json.loads of their notebooks", peer)


def main() -> None:
    parts = {
        "metrics": metrics,
        "intervals": intervals,
        "report": report,
        "slider": slider,
        "lessons": run_all,
        "progress": progress,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART")
    chosen = parser.parse_args().parts or list(parts)
    if not set(chosen) <= set(parts):
        parser.error(f"choose from {list(parts)}")
    for name in chosen:
        parts[name]()


if __name__ == "__main__":
    main()
