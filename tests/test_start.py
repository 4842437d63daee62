"""start.py's decisions, with venv, uv and pip stood in for. `.ci/run` runs it for real."""

import re
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import start


class Machine:
    def __init__(self):
        self.commands, self.settings, self.pips, self.install = [], [], {}, lambda program: True

    def run_quietly(self, command, log, settings=None):
        if command[-1] == "uv":
            return self.install("uv itself")
        self.commands.append(command)
        self.settings.append(settings)
        if "venv" not in command:
            return self.install(command[2])
        python = start.python_of(log.with_suffix(""))
        python.parent.mkdir(parents=True, exist_ok=True)
        python.touch()
        log.write_text("".join(f"{number}\n" for number in range(400)) + "the cause")
        return True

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
    monkeypatch.setattr(start, "pip_settings", lambda _: machine.pips)
    monkeypatch.setattr(start, "hand_over", lambda *arguments: arguments)
    monkeypatch.chdir(tmp_path)
    return machine


def test_it_installs_once_and_again_only_when_the_pins_change(machine, capsys):
    assert machine.run() == ["venv", "uv"]
    assert machine.run() == []
    (start.ROOT / "constraints.txt").write_text("second")
    assert machine.run() == ["uv"]
    assert capsys.readouterr().out == ""  # `report --json` has it to itself


def test_an_interrupted_install_is_done_again_in_full(machine):
    def interrupt(_):
        raise KeyboardInterrupt

    machine.install = interrupt
    with pytest.raises(KeyboardInterrupt):
        machine.run()
    machine.install = lambda _: True
    assert machine.run() == ["uv"] and "--reinstall" in machine.commands[0]


def test_failing_to_install_the_tests_leaves_the_course_usable(machine):
    machine.run()
    machine.install = lambda _: False
    with pytest.raises(SystemExit, match=r"399\nthe cause\n\nThe install failed") as stop:
        machine.run("test")
    assert str(stop.value).count("\n") < 40 and "learner.log" in str(stop.value)
    assert machine.run() == []


def test_of_two_first_starts_one_installs_and_the_other_waits(machine):
    machine.install = lambda _: time.sleep(0.2) or True
    with ThreadPoolExecutor() as pool:
        assert len(list(pool.map(start.main, [[], []]))) == 2
    assert [command[2] for command in machine.commands] == ["venv", "uv"]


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


@pytest.mark.parametrize(
    ("failing", "ran"), [("uv itself", ["venv", "pip"]), ("uv", ["venv", "uv", "pip"])]
)
def test_where_uv_fails_pip_installs(machine, failing, ran):
    machine.install = lambda program: program != failing
    assert machine.run() == ran and machine.run() == []


def test_uv_is_given_the_mirror_and_the_proxy_that_pip_would_use(tmp_path, monkeypatch, request):
    (tmp_path / "pip.conf").write_text(
        "[global]\nindex-url = https://old.invalid\nproxy = http://old.invalid\nno-index = true\n"
        "[install]\nindex-url = https://mirror.invalid/simple\nfind-links =\n  /a\n  /b\n"
    )
    monkeypatch.setenv("PIP_CONFIG_FILE", str(tmp_path / "pip.conf"))
    monkeypatch.setenv("PIP_PROXY", "http://proxy.invalid:3128")
    for name in ("PIP_INDEX_URL", "PIP_FIND_LINKS"):
        monkeypatch.delenv(name, raising=False)
    pips = start.pip_settings(sys.executable)
    machine = request.getfixturevalue("machine")
    machine.pips = pips
    machine.run()
    given = machine.settings[-1]
    assert given["UV_DEFAULT_INDEX"] == "https://mirror.invalid/simple"
    assert given["HTTPS_PROXY"] == given["HTTP_PROXY"] == "http://proxy.invalid:3128"
    assert given["UV_FIND_LINKS"] == "/a,/b" and "--no-index" in machine.commands[-1]


def test_a_step_writes_to_its_log_alone_and_says_whether_it_worked(tmp_path, capfd):
    command = [sys.executable, "-c", "import os; print('said'); exit(int(os.environ['STATUS']))"]
    assert start.run_quietly(command, tmp_path / "log", {"STATUS": "0"})
    assert not start.run_quietly(command, tmp_path / "log", {"STATUS": "1"})
    assert "said" not in str(capfd.readouterr()) and "said" in (tmp_path / "log").read_text()


def test_conda_and_binder_give_the_kernel_one_thread():
    for name in ("environment.yml", "postBuild"):
        assert re.search(r'OMP_NUM_THREADS\W+"1"', (start.ROOT / name).read_text("utf-8"))


@pytest.mark.parametrize(
    "arguments", [["teach"], ["teach", "--lessons", "0-5"], ["mark", "."], ["mark", ".", "absent"]]
)
def test_a_missing_folder_is_named_before_anything_is_installed(arguments, monkeypatch):
    monkeypatch.setattr(start, "set_up", lambda *_: pytest.fail("It began to install."))
    with pytest.raises(SystemExit, match=r"Name the folder|There is no absent"):
        start.main(arguments)
