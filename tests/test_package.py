import ast
import re
import subprocess
import sys
import tomllib
from collections import Counter

import pytest

import course_utils as cu
from contents import ROOT, SOURCES

PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]


def test_importing_loads_no_heavy_library():
    code = "import sys, course_utils as cu; cu.f1([1], [1]); cu.load_spam(); cu.check; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"sklearn", "scipy", "matplotlib", "ipywidgets", "pandas"} & set(loaded)


def test_imports_point_one_way():
    level = {"metrics": 0, "data": 1, "reading": 2, "display": 3, "report": 4, "checking": 4}
    level |= {"lessons": 5, "homework": 5, "workspace": 6, "cli": 7}
    for path in (ROOT / "course_utils").rglob("*.py"):
        parts = path.relative_to(ROOT / "course_utils").with_suffix("").parts
        for target in re.findall(rf"from \.{{{len(parts)}}}(\w+)", path.read_text("utf-8")):
            assert level.get(target, 0) <= level.get(parts[0], 7), f"{path} imports {target}"


def test_a_class_name_has_one_meaning_in_the_package():
    trees = (ast.parse(path.read_bytes()) for path in (ROOT / "course_utils").rglob("*.py"))
    names = Counter(n.name for tree in trees for n in tree.body if isinstance(n, ast.ClassDef))
    assert [name for name, times in names.items() if times > 1] == []


@pytest.mark.parametrize("name", cu.__all__)
def test_each_public_name_has_an_example_and_is_in_the_reference(name):
    assert name in dir(cu) and ">>>" in getattr(cu, name).__doc__
    assert f"`{name}(" in (ROOT / "docs" / "reference.md").read_text("utf-8")


def test_conda_asks_for_what_pip_does():
    wanted = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    conda = (ROOT / "environment.yml").read_text("utf-8").replace("matplotlib-base", "matplotlib")
    assert re.findall(r"^  - (\S+>=\S+)$", conda, re.MULTILINE) == wanted


@pytest.mark.parametrize(
    "page", [*PAGES, *sorted(SOURCES.glob("*.py"))], ids=lambda page: page.name
)
def test_links_lead_somewhere(page):
    folder = page.parent if page.suffix == ".md" else ROOT / "notebooks"
    links = re.findall(r"\]\(([\w./-]+\.\w+)(?:#[\w-]+)?\)", page.read_text("utf-8"))
    assert [link for link in links if not (folder / link).exists()] == []
