"""Marks and whole scenes, drawn with Matplotlib."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch, Polygon
from matplotlib.path import Path
from matplotlib.ticker import FuncFormatter, NullLocator

from svmlearn.plots.axis import LINEAR_DECADES, LINEAR_UP_TO, Axis, power_label
from svmlearn.plots.edges import kept_in_sight
from svmlearn.plots.figures import legend_look, with_panels
from svmlearn.plots.scene import Look, Mark, Scene
from svmlearn.plots.style import ORANGE


def figure_of(scene: Scene, size: tuple[float, float]) -> Figure:
    figure, axes = with_panels([panel.width for panel in scene.panels], size)
    for ax, panel in zip(axes, scene.panels, strict=True):
        ax.set_title(panel.title, parse_math=False)
        ax.set(aspect=panel.aspect)
        for name, axis in (("x", panel.x), ("y", panel.y)):
            set_scale(ax, name, axis.scale)
            ticks, labels = axis.labelled_ticks()
            getattr(ax, f"set_{name}ticks")(ticks, labels, parse_math=False)
            getattr(ax, f"set_{name}label")(axis.label, parse_math=False)
            getattr(ax, f"set_{name}lim")(axis.lim)
        for mark in panel.marks:
            _draw(ax, mark, whole_markers=True)
    if scene.legend:
        draw_legend(axes[0], scene.legend)
    return figure


def put(ax: Axes, mark: Mark) -> None:
    """Draw a mark at once. Samples are kept in sight if the limits have been set."""
    framed = not (ax.get_autoscalex_on() or ax.get_autoscaley_on())
    if mark.rows is None or not framed or {ax.get_xscale(), ax.get_yscale()} != {"linear"}:
        return _draw(ax, mark)
    for part in kept_in_sight(Axis(ax.get_xlim()), Axis(ax.get_ylim()), mark):
        _draw(ax, part)


def draw_legend(ax: Axes, entries: Look) -> None:
    """In as few rows as fit the figure's width."""
    handles, figure = [Line2D([], [], **look) for look in entries.values()], ax.get_figure()
    assert figure is not None
    for rows in range(1, len(entries) + 1):
        place: dict[str, Any] = {"loc": "outside lower center", "ncols": -(-len(entries) // rows)}
        legend = figure.legend(handles, [""] * len(entries), **place | legend_look())
        for label, name in zip(legend.get_texts(), entries, strict=True):
            label.set(text=name, parse_math=False)  # A user's label may hold $, or start with _.
        if rows == len(entries) or legend.get_window_extent().width <= figure.bbox.width:
            return
        legend.remove()


def set_scale(ax: Axes, name: str, scale: str) -> None:
    # Matplotlib divides linscale by 1 − 1/10.
    middle = {"linthresh": LINEAR_UP_TO, "linscale": 0.9 * LINEAR_DECADES}
    getattr(ax, f"set_{name}scale")(scale, **middle if scale == "symlog" else {})
    axis = getattr(ax, f"{name}axis")
    axis.set_minor_locator(NullLocator())
    if scale == "log":
        axis.set_major_formatter(FuncFormatter(power_label))


def _draw(ax: Axes, mark: Mark, whole_markers: bool = False) -> None:
    """Not through `ax.plot` and `ax.fill`, whose autoscaling costs more than the drawing does."""
    look, points = dict(mark.look), mark.points
    if mark.kind == "line":
        if whole_markers and look.get("linestyle") in ("none", ""):
            look |= {"clip_on": False, "in_layout": False}
        ax.add_artist(Line2D(*points.T, **look))
    elif mark.kind == "area" and np.isnan(points).any():
        outlines = np.split(points, np.flatnonzero(np.isnan(points[:, 0])))
        paths = [Path(part[~np.isnan(part[:, 0])]) for part in outlines]
        ax.add_artist(PathPatch(Path.make_compound_path(*paths), **look))
    elif mark.kind == "area":
        ax.add_artist(Polygon(points, **look))
    elif mark.kind == "image":
        if isinstance(look.get("cmap"), list):
            look["cmap"] = LinearSegmentedColormap.from_list("", look["cmap"])
        (left, bottom), (right, top) = points
        picture = AxesImage(ax, extent=(left, right, bottom, top), interpolation="nearest", **look)
        picture.set_data(mark.content)
        ax.add_image(picture)
    elif mark.kind == "text":
        ax.text(points[0, 0], points[0, 1], mark.content, parse_math=False, **look)
    else:
        box = {"facecolor": "white", "edgecolor": ORANGE, "alpha": 0.92, "boxstyle": "round"}
        look |= {"ha": "center", "va": "top", "transform": ax.transAxes, "bbox": box}
        ax.text(0.5, 0.96, mark.content, parse_math=False, in_layout=False, **look)
