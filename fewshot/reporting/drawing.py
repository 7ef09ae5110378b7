"""The look that all plots share."""

import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#5d3a9b", "#8c564b", "#333333")
_MARKERS = "os^DvP*X"
_STYLE: Any = {
    "text.parse_math": False,  # a class may be called $x$
    "font.size": 9,
    "axes.titlesize": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "grid.color": "#e6e9ed",
    "legend.frameon": False,
}


@contextmanager
def drawing(width: float, height: float) -> Iterator[Figure]:
    """A figure, in inches, that neither reads nor changes the caller's matplotlib settings."""
    with matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(_STYLE)
        warnings.filterwarnings("ignore", "Glyph")  # the tables have the names that the font cannot draw
        figure = Figure(figsize=(width, height))
        FigureCanvasAgg(figure)
        yield figure


def png(figure: Figure) -> bytes:
    """The figure as the bytes of a PNG file."""
    file = io.BytesIO()
    figure.savefig(file, format="png", dpi=144, bbox_inches="tight", pil_kwargs={"compress_level": 3})
    return file.getvalue()


def series_style(number: int) -> dict[str, Any]:
    """The colour and the marker of the series with this number."""
    return {"color": _COLOURS[number % len(_COLOURS)], "marker": _MARKERS[number % len(_MARKERS)]}


def legend(axes: Any, handles: Sequence[Any], names: Sequence[str], **style: Any) -> None:
    """Beside the plot. Names are given outright, or matplotlib would drop one that starts with an underscore."""
    if handles:
        axes.legend(handles, names, loc="upper left", bbox_to_anchor=(1.02, 1), borderaxespad=0, **style)


def clipped(name: str) -> str:
    """A name on one line that is short enough for an axis."""
    name = " ".join(name.split())
    return name if len(name) <= 32 else f"{name[:31]}…"
