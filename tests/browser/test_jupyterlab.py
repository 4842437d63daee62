"""The lessons in real JupyterLab, with every request to another host blocked."""

import json
import os
import subprocess
import sys

import nbformat
import pytest
from playwright.sync_api import expect

import blocks
import contents
import course_utils as cu
import lesson_time
from course_utils.workspace import launching
from lab import explorers, python, run_all

# Every explorer that the notebook has shown, as the kernel now sees it.
IN_PYTHON = """
import json
shown = [out for out in Out.values() if type(out).__name__ == "Explorer"][{number}]
view = shown._now()
numbers = []
for panel in view.panels:
    numbers += [row.text for row in getattr(panel, "rows", []) if hasattr(row, "text")]
    numbers += [cell.name + " " + cell.text for cell in getattr(panel, "cells", [])]
    numbers += [fork.amount for fork in getattr(panel, "forks", [])]
    numbers += [cell.name + " " + cell.text for cell in (panel.cases.cells if hasattr(panel, "cases") else [])]
    for half in [panel.above, panel.below] if hasattr(panel, "edges") else []:
        numbers += [cell.name + " " + cell.text for cell in (half.left, half.right)]
print(json.dumps([[slider.index for slider in shown.sliders], view.caption, sorted(numbers)]))
"""


def agreed_caption(page, number):
    """Wait for the kernel to hear of the sliders, then hold the page to what Python computes."""
    explorer = explorers(page).nth(number)
    for _ in range(100):
        places, caption, numbers = json.loads(python(page, IN_PYTHON.format(number=number)))
        handles = explorer.get_by_role("slider").all()
        if places == [float(each.get_attribute("aria-valuenow")) for each in handles]:
            break
        page.wait_for_timeout(100)
    else:
        pytest.fail("The kernel never heard of the sliders.")
    expect(explorer.get_by_role("status")).to_have_text(caption)
    assert sorted(explorer.locator(".cu-number").all_text_contents()) == numbers
    assert "NaN" not in explorer.inner_html()
    return caption


def drag(page, handle, pixels):
    handle.hover()
    box = handle.bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + pixels, box["y"] + box["height"] / 2, steps=4)
    page.mouse.up()


def explorers_in(name):
    return lesson_time.things_in(blocks.read(name).blocks)["explorer"]


WITH_EXPLORERS = [
    pytest.param(name, marks=[] if name[:2] == "05" else pytest.mark.thorough)
    for name in contents.NAMES
    if explorers_in(name)
]


@pytest.mark.parametrize("name", WITH_EXPLORERS)
def test_every_explorer_follows_the_keyboard_and_the_mouse(lab, name):
    count = explorers_in(name)
    with lab.open(f"{name}.ipynb") as page:
        run_all(page)
        expect(page.locator(".cu-caption")).to_have_count(count)
        expect(page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')).to_have_count(0)
        for number in range(count):
            for handle in explorers(page).nth(number).get_by_role("slider").all():
                drag(page, handle, -700)
                captions = [agreed_caption(page, number)]
                handle.press("ArrowRight")
                captions.append(agreed_caption(page, number))
                drag(page, handle, 200)
                captions.append(agreed_caption(page, number))
                assert len(set(captions)) == 3
                drag(page, handle, -700)
                handle.press("ArrowRight")
                handle.press("ArrowRight")
                handle.press("ArrowLeft")
                expect(handle).to_have_attribute("aria-valuenow", "1.0")


def test_the_printed_address_opens_the_first_lesson(lab):
    with lab.open() as page:
        expect(page.get_by_role("heading", name="00. Start here")).to_be_visible()


def test_a_learners_kernel_uses_one_thread_unless_they_have_chosen(tmp_path, monkeypatch):
    monkeypatch.setattr(launching, "_serve", lambda *_: None)
    monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(tmp_path))
    monkeypatch.setenv("OMP_NUM_THREADS", "4")
    launching.launch(tmp_path, "", None, False)
    assert os.environ.pop("OMP_NUM_THREADS") == "4"
    launching.launch(tmp_path, "", None, False)
    assert os.environ["OMP_NUM_THREADS"] == "1"


LEAVES_A_THREAD = """
import pathlib, threading
from unittest.mock import Mock
from course_utils.workspace import launching
launching.LabApp = Mock()
launching.LabApp.initialize_server().start = threading.Thread(target=threading.Event().wait).start
launching.launch(pathlib.Path(), "", None, False)
"""


def test_a_thread_that_the_server_leaves_does_not_keep_the_command_running(tmp_path):
    env = os.environ | {"JUPYTER_RUNTIME_DIR": str(tmp_path)}
    said = subprocess.check_output([sys.executable, "-c", LEAVES_A_THREAD], env=env, timeout=120)
    assert b"JupyterLab has stopped" in said


def test_python_sets_the_slider_and_labels_stay_text(lab):
    names = ["<b>x</b>", "$a_b$"]
    notebook = lab.write(
        "own.ipynb",
        "import course_utils as cu",
        f"explorer = cu.threshold_explorer([1, 0, 1], [0.7, 0.8, 0.2], class_names={names})\nexplorer",
        f"cu.confusion_matrix({names}, {names})",
    )
    with lab.open(notebook) as page:
        run_all(page)
        expect(page.locator(".cu-caption")).to_contain_text("Threshold 0.50")
        line = page.locator(".cu-threshold").get_attribute("d")
        python(page, "explorer.slider.value = 0.7")
        expect(page.locator(".cu-matrix .cu-number")).to_have_text(["TN 0", "FP 1", "FN 1", "TP 1"])
        expect(page.locator(".cu-threshold")).not_to_have_attribute("d", line)
        python(page, "explorer.slider.value = 0.81")
        expect(page.locator(".cu-bars")).to_contain_text("undefined")
        for name in names:
            expect(page.locator(".cu-matrix")).to_contain_text(name)
            expect(page.locator(".jp-OutputArea table")).to_contain_text(f"actual {name}")


DRAWS = """
def rank_loans(train, test):
    features, is_bad = train.columns.drop("outcome"), test["outcome"] == "bad"
    model = cu.make_filter().fit(train[features], train["outcome"])
    risk = model.predict_proba(test[features])[:, 0]
    print("seen")
    cu.plot_curves({"loans": cu.roc_curve(is_bad, risk)}, title="Mine")
    cu.plot_bars({"a": 1}, title="Only saved").save("bars.png")
    return risk, cu.roc_auc(is_bad, risk)
"""


def test_a_task_prints_and_draws_once_and_its_verdict_is_saved_past_a_crash(lab):
    notebook = lab.write(
        "tasks.ipynb",
        f"import course_utils as cu\n{DRAWS}",
        "cu.check('predict_loans', lambda train, test: train['Outcome'])",
        "cu.check('rank_loans', rank_loans)\nprint('after')",
        "results = rank_loans(*cu.load_loans())",
    )
    with lab.open(notebook) as page:
        run_all(page)
        page.evaluate("window.jupyterapp.shell.currentWidget.context.save()")
    crashed, checked, called = (
        [
            o.get("text") or o.data["text/plain"].split(" ")[0]
            for o in cell.outputs
            if "cu-themed" not in str(o)
        ]
        for cell in nbformat.read(lab.folder / notebook, 4).cells[1:]
    )
    assert (crashed, called) == (["Your"], ["seen\n", "Figure:"])
    assert checked == ["seen\n", "Figure:", "Right.", "after\n"]
    (lab.folder / notebook).rename(lab.folder / "05_mine.ipynb")
    assert cu.progress(lab.folder).to_dict()["passed"] == ["rank_loans"]


@pytest.mark.skipif(os.name != "posix", reason="only there would it be a login shell")
def test_a_terminal_finds_the_commands_that_the_course_was_started_with(lab):
    with lab.open(lab.write("terminal.ipynb", "")) as page:
        said = page.evaluate(
            """async () => {
                const terminal = await window.jupyterapp.serviceManager.terminals.startNew();
                let text = "";
                terminal.send({ type: "stdin", content: ['echo "$PATH" "$((6 * 7))nd"\\r'] });
                await new Promise((done) => terminal.messageReceived.connect((_, { content }) => {
                    if ((text += content).includes("42nd")) done();
                }));
                await terminal.shutdown();
                return text;
            }"""
        )
    assert os.environ["PATH"].split(os.pathsep)[0] in said
