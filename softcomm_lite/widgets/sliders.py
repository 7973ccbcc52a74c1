"""The one way to write a widget: sliders that drive a matplotlib picture."""

import itertools
import math
from collections.abc import Callable, Iterable, Mapping
from numbers import Real
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets
from matplotlib.figure import Figure

from ..plots.page import IMAGE_STYLE, data_url

MAX_FRAMES = 300


class Picture(anywidget.AnyWidget):
    """Holds (image, caption) frames; the traits `index_0`, `index_1`, ... choose one."""

    _esm = Path(__file__).with_name("picture.js").read_text(encoding="utf-8")
    frames: Any = traitlets.List().tag(sync=True)
    sizes: Any = traitlets.List().tag(sync=True)
    alt = traitlets.Unicode().tag(sync=True)
    width = traitlets.Int().tag(sync=True)
    image_style = traitlets.Unicode(IMAGE_STYLE).tag(sync=True)


def _slider(name: str, values: list[Any], start: Mapping[str, Any]) -> ipywidgets.SelectionSlider:
    if not values or (name in start and start[name] not in values):
        raise ValueError(f"slider {name!r} needs values that include its start, got {values}")
    labels = [f"{float(x):g}" if isinstance(x, Real) else str(x) for x in values]
    return ipywidgets.SelectionSlider(
        options=list(zip(labels, values, strict=True)),
        value=start.get(name, values[(len(values) - 1) // 2]),
        description=name,
        style={"description_width": "7em"},
        layout={"width": "98%", "max_width": "34em"},
    )


def explore(
    draw: Callable[..., str | None],
    sliders: Mapping[str, Iterable[Any]],
    *,
    alt: str,
    start: Mapping[str, Any] | None = None,
    figsize: tuple[float, float] = (7.5, 3.2),
    live: bool = False,
) -> ipywidgets.VBox:
    """Make sliders that drive a picture.

    Parameters
    ----------
    draw
        Called as `draw(figure, *values)` with an empty matplotlib figure and one value per
        slider. It may return a line of text, which is shown under the picture.
    sliders
        Each slider's label, and the values it steps through.
    alt
        A description of the picture, for screen readers.
    start
        Starting values by label. A slider otherwise starts in the middle.
    live
        By default every combination, 300 at most, is drawn now, so that the widget works on a
        web page with no kernel. A live widget draws as the sliders move, and needs a kernel.

    Examples
    --------
    >>> def draw(figure, power):
    ...     figure.subplots().plot(np.arange(5) ** power)
    >>> widget = sc.widgets.explore(draw, {"power": [1, 2, 3]}, alt="A power curve")
    >>> len(widget.children[-1].frames)
    3
    """
    choices = {name: list(values) for name, values in sliders.items()}
    sizes = [len(values) for values in choices.values()]
    if not live and math.prod(sizes) > MAX_FRAMES:
        raise ValueError(
            f"sliders make {math.prod(sizes):,} pictures; use {MAX_FRAMES} at most, or live=True"
        )
    controls = [_slider(name, values, start or {}) for name, values in choices.items()]

    def frame(values: Iterable[Any]) -> tuple[str, str]:
        figure = Figure(figsize=figsize, layout="constrained")
        caption = draw(figure, *values)
        return data_url(figure, 120), caption or ""

    def redraw(_: object = None) -> None:
        picture.frames = [frame(control.value for control in controls)]

    picture = Picture(alt=alt, width=round(100 * figsize[0]), sizes=[] if live else sizes)
    if live:
        for control in controls:
            control.observe(redraw, "value")
        redraw()
    else:
        picture.frames = [frame(values) for values in itertools.product(*choices.values())]
        for i, control in enumerate(controls):
            picture.add_traits(**{f"index_{i}": traitlets.Int(control.index).tag(sync=True)})
            ipywidgets.jsdlink((control, "index"), (picture, f"index_{i}"))
    return ipywidgets.VBox([*controls, picture]).add_class("sc-explorer")
