"""Frames of an explorer that draws with Matplotlib.

Axes, ticks and labels are rendered once, and each frame is drawn over a copy.
"""

from base64 import b64encode
from collections.abc import Callable, Sequence
from io import BytesIO
from typing import Any, cast

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg

from svmlearn.arrays import Matrix, Vector
from svmlearn.explorers.view import View
from svmlearn.plots.picture import pixels
from svmlearn.plots.style import new_figure, style


class Blitter:
    """One Agg figure with a fixed backdrop."""

    def __init__(self, panels: Sequence[float], arrange: Callable[..., None]) -> None:
        with style():
            self.figure, self.axes = new_figure(panels)
            arrange(*self.axes)
            self.canvas = cast(FigureCanvasAgg, self.figure.canvas)
            self.canvas.draw()
        self.backdrop = self.canvas.copy_from_bbox(self.figure.bbox)
        self.fixed = {artist for ax in self.axes for artist in ax.get_children()}

    def frame(self, draw: Callable[[list[Axes]], str]) -> tuple[bytes, str]:
        """Draw over the backdrop. Returns the PNG, and whatever `draw` returned."""
        with style():
            readout = draw(self.axes)
            self.canvas.restore_region(self.backdrop)
            for ax in self.axes:
                added = [artist for artist in ax.get_children() if artist not in self.fixed]
                for artist in sorted(added, key=lambda artist: artist.get_zorder()):
                    ax.draw_artist(artist)
                    artist.remove()
                for spine in ax.spines.values():
                    ax.draw_artist(spine)
        file = BytesIO()
        pixels(self.figure).convert("RGB").save(file, "png", compress_level=1)
        return file.getvalue(), readout


class PictureFrames(Blitter):
    """The same interface as `SceneFrames`. Shares are those of the first panel."""

    def __init__(self, view: View) -> None:
        super().__init__(view.panels, view.arrange)
        self.view, self.to_shares = view, self.axes[0].transData - self.axes[0].transAxes

    def encoded(self) -> tuple[dict[str, Any], str]:
        png, readout = self.frame(self.view.draw_or_explain)
        box = self.axes[0].get_position().bounds
        return {"picture": b64encode(png).decode(), "box": [*map(float, box)]}, readout

    def shares(self, places: Matrix) -> Matrix:
        return self.to_shares.transform(places)

    def place(self, share: Vector) -> Vector:
        return self.to_shares.inverted().transform(share)
