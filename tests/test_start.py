"""start.py's decisions, with venv and pip stood in for. `.ci/run` runs it for real."""

import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import start


class Machine:
    def __init__(self):
        self.commands, self.pip = [], lambda: None

    def run_quietly(self, command, log, advice):
        self.commands.append(command)
        if "venv" not in command:
            return self.pip()
        python = start.python_of(log.with_suffix(""))
        python.parent.mkdir(parents=True, exist_ok=True)
        return python.touch()

    def run(self, *arguments):
        self.commands = []
        start.main(list(arguments))
        return [command[2] for command in self.commands]


@pytest.fixture
def machine(tmp_path, monkeypatch):
    for name in ("constraints.txt", "pyproject.toml"):
        (tmp_path / name).write_text("first")
    machine = Machine()
    monkeypatch.setattr(start, "ROOT", tmp_path)
    monkeypatch.setattr(start, "LEARNER", tmp_path / "env" / "learner")
    monkeypatch.setattr(start, "TEACHER", tmp_path / "env" / "teacher")
    monkeypatch.setattr(start, "run_quietly", machine.run_quietly)
    monkeypatch.setattr(start, "hand_over", lambda *arguments: arguments)
    monkeypatch.chdir(tmp_path)
    return machine


def test_it_installs_once_and_again_only_when_the_pins_change(machine, capsys):
    assert machine.run() == ["venv", "pip"]
    assert machine.run() == []
    (start.ROOT / "constraints.txt").write_text("second")
    assert machine.run() == ["pip"]
    assert capsys.readouterr().out == ""  # `report --json` has it to itself


def test_an_interrupted_install_is_done_again_in_full(machine):
    def interrupt():
        raise KeyboardInterrupt

    machine.pip = interrupt
    with pytest.raises(KeyboardInterrupt):
        machine.run()
    machine.pip = lambda: None
    assert machine.run() == ["pip"] and "--ignore-installed" in machine.commands[0]


def test_failing_to_install_the_tests_leaves_the_course_usable(machine):
    machine.run()
    machine.pip = lambda: sys.exit("failed")
    with pytest.raises(SystemExit):
        machine.run("test")
    assert machine.run() == []


def test_of_two_first_starts_one_installs_and_the_other_waits(machine):
    machine.pip = lambda: time.sleep(0.3)
    with ThreadPoolExecutor() as pool:
        assert len(list(pool.map(start.main, [[], []]))) == 2
    assert [command[2] for command in machine.commands] == ["venv", "pip"]


def test_a_mistyped_command_installs_nothing(machine):
    assert machine.run("tset") == []


def test_it_passes_each_command_on(machine):
    assert start.main(["--no-browser"])[3:] == ("start", "--no-browser")
    for command in (["report", "a.csv", "--json"], ["progress", "a", "b"], ["update"]):
        assert start.main(command) == (start.LEARNER, "-m", "course_utils.cli", *command)


def test_the_teachers_tools_stay_out_of_the_learners_environment(machine):
    assert start.main(["teach", "out"]) == (
        start.TEACHER,
        str(start.ROOT / "tools" / "teach.py"),
        "out",
    )
    assert start.main(["nbgrader", "export"]) == (start.TEACHER, "-m", "nbgrader", "export")
    assert machine.commands[1][-1] == ".[teaching]" and not start.LEARNER.exists()


def test_a_steps_output_is_shown_only_if_it_fails(tmp_path, capfd):
    def step(status):
        code = f"print(*range(400), 'the cause', sep='\\n'); exit({status})"
        start.run_quietly([sys.executable, "-c", code], tmp_path / "log", "Try this.")

    step(0)
    shown = capfd.readouterr()
    assert shown.out == "" and len(shown.err.splitlines()) == 1
    with pytest.raises(SystemExit, match=r"399\nthe cause\n\nTry this") as stop:
        step(1)
    assert str(stop.value).count("\n") < 40 and os.fspath(tmp_path / "log") in str(stop.value)
