"""Run in each lesson's kernel before its first cell, so that outputs suit a page with no kernel."""

from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from ipywidgets import Widget

from course_utils.display.standalone import explorer_html
from course_utils.display.widget import Explorer

NOTE = '<p class="needs-notebook">This control runs Python, so it works only in the notebook.</p>'
formatter: Any = InteractiveShell.instance().display_formatter
as_usual = formatter.format


def for_page(shown: Any, *args: Any, **kwargs: Any) -> Any:
    if isinstance(shown, Explorer):
        return {"text/html": explorer_html(shown)}, {}
    if hasattr(type(shown), "as_html"):
        return {"text/html": shown.as_html()}, {}
    if isinstance(shown, Widget):
        return {"text/html": NOTE}, {}
    return as_usual(shown, *args, **kwargs)


formatter.format = for_page
