"""The JavaScript and CSS in `static/`. There is no build step: files are simply joined."""

from importlib.resources import files


def read(*names: str) -> str:
    folder = files("course_utils.display") / "static"
    return "\n".join((folder / name).read_text("utf-8") for name in names)
