"""The parts of the site's build that need no browser."""

import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

pytest.importorskip("latex2mathml", reason="install the site extra")

import build_site  # noqa: E402
import contents  # noqa: E402
import running  # noqa: E402
from website import outputs, pages, runtime  # noqa: E402
from website.repository import Repository  # noqa: E402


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
        outputs.figure(new_output("display_data", {"image/png": ""}), tmp_path, "99_new.py")


def test_only_links_to_files_outside_the_site_become_names():
    kept = "[a](../docs/glossary.md#top) [b](00_start_here.ipynb) [c](broken.md)"
    text, repository = (
        f"{kept} [d](../README.md#start)",
        Repository.at("https://github.com/a/b.git"),
    )
    assert pages.relinked(text, contents.NOTEBOOKS, None) == (
        f"{kept} d (`README.md` in the course's folder)"
    )
    assert pages.relinked(text, contents.NOTEBOOKS, repository) == (
        f"{kept} [d](https://github.com/a/b/blob/HEAD/README.md#start)"
    )


@pytest.mark.parametrize("address", ["a/b", "https://github.com/a", 'https://github.com/a/b"><b>'])
def test_an_address_that_is_no_repository_is_refused(address):
    with pytest.raises(ValueError, match="OWNER/NAME"):
        Repository.at(address)


def test_a_broken_link_stops_the_build_and_leaves_the_folder_alone(tmp_path, monkeypatch):
    links = '<a id="a" href="#a"></a><a href="#b"></a><img src="c.png">'
    monkeypatch.setattr(build_site, "lay_out", lambda site, _: folder(site, **{"a.html": links}))
    with pytest.raises(SystemExit, match=r"^a.html links to #b, .*\na.html links to c.png"):
        build_site.build(tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_a_download_that_fails_leaves_python_out_and_gives_the_reason(tmp_path, monkeypatch):
    monkeypatch.setenv("npm_config_offline", "true")
    monkeypatch.setenv("npm_config_cache", str(tmp_path / "empty"))
    with pytest.raises(runtime.Unavailable, match="ENOTCACHED|not installed"):
        runtime.add(tmp_path / "python")
    assert not (tmp_path / "python").exists()


def test_a_runtime_with_another_hash_stops_the_build(tmp_path, monkeypatch):
    name = f"pyodide-{runtime.PYODIDE.version}.tgz"
    monkeypatch.setattr(runtime, "fetch", lambda folder: (folder / name).write_text("changed"))
    with pytest.raises(SystemExit, match="SHA-256 differs"):
        build_site.build(tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_outputs_need_no_kernel():
    cells = [
        "import course_utils as cu, ipywidgets\ncu.mask_explorer([1, 2, 3])",
        "class Page(ipywidgets.VBox):\n    def as_html(self): return 'my page'\nPage()",
        "display(ipywidgets.FileUpload())",
        "'formatter' in globals()",
    ]
    notebook = running.execute_for_page(new_notebook(cells=[new_code_cell(c) for c in cells]))
    explorer, page, upload, plain = (cell.outputs[0].data for cell in notebook.cells)
    assert list(explorer) == list(upload) == ["text/html"]
    assert "data-explorer" in explorer["text/html"]
    assert "only in the notebook" in upload["text/html"]
    assert page == {"text/html": "my page"}
    assert plain == {"text/plain": "False"}
