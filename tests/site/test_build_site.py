"""The parts of the site's build that need neither Sphinx nor a browser."""

import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

import build_site
import lessons


def folder(path, **files):
    path.mkdir()
    for name, text in files.items():
        (path / name).write_text(text)
    return path


@pytest.mark.parametrize("target", ["mine", "mine/thesis"])
def test_what_it_did_not_make_is_refused_before_any_work(tmp_path, monkeypatch, target):
    monkeypatch.delattr(build_site, "lay_out")
    mine = folder(tmp_path / "mine", thesis="years of work")
    with pytest.raises(SystemExit, match="left alone"):
        build_site.build(tmp_path / target)
    assert [path.read_text("utf-8") for path in mine.iterdir()] == ["years of work"]


def test_a_rebuild_removes_its_own_stale_files_and_no_others(tmp_path):
    out = folder(tmp_path / "out")
    build_site.publish(folder(tmp_path / "first", index="old", stale="old"), out)
    (out / "CNAME").write_text("mine")
    build_site.publish(folder(tmp_path / "second", index="new"), out)
    assert {p.name: p.read_text("utf-8") for p in out.glob("[!.]*")} == {
        "index": "new",
        "CNAME": "mine",
    }


def test_a_figure_without_alt_text_stops_the_build(tmp_path):
    with pytest.raises(SystemExit, match="99_new.py has no alt text"):
        build_site.figure(new_output("display_data", {"image/png": ""}), tmp_path, "99_new.py")


def test_only_links_to_files_outside_the_site_become_names():
    kept = "[a](../docs/glossary.md#top) [b](00_start_here.ipynb) [c](broken.md)"
    assert build_site.relinked(f"{kept} [d](../README.md)", lessons.NOTEBOOKS) == (
        f"{kept} d (`README.md` in the course's folder)"
    )


def test_outputs_need_no_kernel():
    cells = [
        "import course_utils as cu, ipywidgets\ncu.mask_explorer([1, 2, 3])",
        "class Page(ipywidgets.VBox):\n    def as_html(self): return 'my page'\nPage()",
        "display(ipywidgets.FileUpload())",
        "'formatter' in globals()",
    ]
    notebook = lessons.execute_for_page(new_notebook(cells=[new_code_cell(c) for c in cells]))
    explorer, page, upload, plain = (cell.outputs[0].data for cell in notebook.cells)
    assert list(explorer) == list(upload) == ["text/html"]
    assert "data-explorer" in explorer["text/html"]
    assert "only in the notebook" in upload["text/html"]
    assert page == {"text/html": "my page"}
    assert plain == {"text/plain": "False"}
