"""The JavaScript and CSS in `static/`. There is no build step: files are simply joined."""

from importlib.resources import files


def read(*names: str) -> str:
    folder = files("course_utils.display") / "static"
    return "\n".join((folder / name).read_text("utf-8") for name in names)


def script(last: str) -> str:
    """All that draws an explorer, and then the file that joins it to its sliders."""
    return read("panels.js", "cases.js", "dots.js", "reader.js", "controls.js", "canvas.js", last)
