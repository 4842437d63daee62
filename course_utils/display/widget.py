"""The machinery of an explorer: sliders, and a picture computed in advance for each position.

The browser only looks up and draws. So no formula exists twice, and a step never waits for Python.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import anywidget
import ipywidgets
import traitlets

from ..metrics import inputs
from . import assets, palette, picture
from .views import Reader, View, as_json, every_view

# A widget lives in its kernel, so JupyterLab shows a saved one as "model not found". This stands in
# for that message. It is hidden under a live explorer, and on a page with no kernel.
DEAD_WIDGET = ".jp-OutputArea-child:has(.jupyter-widgets):not(:has(.cu-explorer))"
WHEN_NOT_LIVE = (
    f"<style>{DEAD_WIDGET}:has(+ * .cu-not-live) {{ display: none; }} "
    f"{DEAD_WIDGET} + * .cu-not-live {{ display: block; }}</style>"
    '<p class="cu-not-live" hidden><em>The slider appears when this cell runs. If you have just '
    "opened the notebook, click this cell and choose Kernel &gt; Restart Kernel and Run up to "
    "Selected Cell. Your code stays as it is.</em></p>"
)


class Slider(ipywidgets.SelectionSlider):  # type: ignore[misc]
    """A slider with fixed stops. The browser would round the value of a FloatSlider."""

    def __init__(self, description: str, stops: Mapping[str, float], start: float) -> None:
        super().__init__(
            description=description,
            options=list(stops.items()),
            value=min(stops.values(), key=lambda stop: abs(stop - start)),
            style={"description_width": "initial", "handle_color": palette.GREEN},
            readout=False,  # what is typed there changes nothing, so controls.js puts a box in its place
            layout={"width": "min(98%, 640px)"},
        )

    @traitlets.validate("value")
    def _validate_value(self, proposal: Any) -> float:
        stops: list[float] = [stop for _, stop in self.options]
        if isinstance(proposal.value, int | float) or hasattr(proposal.value, "dtype"):
            nearest = min(stops, key=lambda stop: abs(stop - float(proposal.value)))
            if math.isclose(nearest, proposal.value, rel_tol=1e-7):  # 0.1 * 7 means 0.7
                return nearest
        raise ValueError(
            f"The slider has no stop at {proposal.value!r}. Choose one of "
            f"{inputs.listing(stops, 3)} up to {stops[-1]!r}."
        )


class _Canvas(anywidget.AnyWidget):
    _esm = assets.script("widget.js")
    _css = assets.read("panels.css")
    content = traitlets.Dict().tag(sync=True)
    index0 = traitlets.Int().tag(sync=True)
    index1 = traitlets.Int().tag(sync=True)


class Explorer(ipywidgets.VBox):  # type: ignore[misc]
    """One or two sliders over linked panels. `.slider.value` can be read and set."""

    def __init__(
        self,
        name: str,
        view: Callable[..., View],
        *sliders: Slider,
        key: str = "",
        buttons: Sequence[str] = (),
        reader: Reader | None = None,
        places: Sequence[float] = (),
    ) -> None:
        """`view` takes each slider's value, and then the chosen one of any `buttons`.

        `key` is a line under the panels that never changes. `places` says where each stop of the
        first slider lies on the axis of a panel, in which its threshold can then be dragged.
        """
        self._name, self.view, self._buttons = name, view, buttons
        self.slider, self.sliders = sliders[0], sliders
        stops = [[stop for _, stop in each.options] for each in sliders]
        self.content: dict[str, Any] = {
            "sliders": [
                {"name": each.description, "stops": [text for text, _ in each.options]}
                for each in sliders
            ],
            "views": every_view(view, [*stops, buttons] if buttons else stops),
            "key": key,
            "buttons": list(buttons),
            "reader": as_json(reader),
            "places": list(places),
        }
        indexes = {f"index{number}": slider.index for number, slider in enumerate(sliders)}
        canvas = _Canvas(content=self.content, **indexes)
        self._links = [
            ipywidgets.jslink((slider, "index"), (canvas, index))
            for slider, index in zip(sliders, indexes, strict=True)
        ]
        super().__init__([*sliders, canvas])
        self.add_class("cu-explorer")

    def _now(self, button: int = 0) -> View:
        values = [slider.value for slider in self.sliders]
        return self.view(*values, *self._buttons[button : button + 1])

    def __repr__(self) -> str:
        return f"Explorer: {self._name}"

    def still(self) -> picture.Picture:
        """The present view, for wherever the live one cannot run."""
        now = self._now()
        return picture.sheet(now.panels, f"{now.caption} {self.content['key']}".strip())

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The live widget, and a still of the same view for GitHub and other viewers."""
        png, metadata = self.still()._repr_png_() or ("", {})
        still = {"text/plain": repr(self), "image/png": png}
        return super()._repr_mimebundle_(**kwargs) | still, {"image/png": metadata}

    def _ipython_display_(self) -> None:
        from IPython.display import display

        data, metadata = self._repr_mimebundle_()
        display(data, metadata=metadata, raw=True)
        display({"text/html": WHEN_NOT_LIVE}, raw=True)
