"""An explorer for a plain web page, with no kernel. The page includes SCRIPT and STYLE once."""

import json
from html import escape
from typing import TYPE_CHECKING

from . import assets

if TYPE_CHECKING:
    from .widget import Explorer

SCRIPT = assets.script("standalone.js")  # a module, so it runs once the page is read
STYLE = assets.read("panels.css")


def explorer_html(explorer: "Explorer") -> str:
    start = [slider.index for slider in explorer.sliders]
    data = json.dumps(explorer.content | {"start": start}, separators=(",", ":"))
    return (
        f'<div class="cu-explorer" role="group" aria-label="{escape(repr(explorer))}" '
        f'data-explorer="{escape(data)}"><noscript>This explorer needs JavaScript.</noscript></div>'
    )
