"""A finished figure with its alt text, as a notebook shows it."""

from base64 import b64encode
from dataclasses import dataclass
from html import escape
from io import BytesIO
from typing import TYPE_CHECKING, Any

from svmlearn.lazy import Lazy

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Image = Lazy("PIL.Image")


@dataclass(frozen=True)
class Picture:
    """Leave one as the last value of a cell to show it; `figure.savefig` saves it."""

    figure: "Figure"
    alt: str

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        self.figure.canvas.draw()
        return mime_bundle(pixels(self.figure), self.alt)


def pixels(figure: "Figure") -> Any:
    """What is on the figure's canvas now."""
    canvas: Any = figure.canvas
    return Image.frombuffer("RGBA", canvas.get_width_height(), canvas.buffer_rgba())


def mime_bundle(image: Any, alt: str, caption: str = "") -> dict[str, str]:
    """The picture as PNG, and again as HTML because JupyterLab gives a bare PNG no alt text."""
    file = BytesIO()
    # A palette makes the file a third of the size, which keeps a saved lesson small.
    # One round of k-means keeps the large pale areas from changing their hue.
    palette = {"method": Image.Quantize.MAXCOVERAGE, "kmeans": image.width * image.height}
    image.convert("RGB").quantize(**palette).save(file, "png")
    png = b64encode(file.getvalue()).decode()
    html = f'<img src="data:image/png;base64,{png}" alt="{escape(alt)}">'
    if caption:
        html = f'<div class="svm-still">{html}<br>{escape(caption)}</div>'
    return {"text/html": html, "image/png": png, "text/plain": alt}
