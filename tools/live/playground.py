"""The playground's two explorers: any classifier, or any regression, with any of three kernels."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, Self

import svmlearn as svm
from svmlearn import datasets
from svmlearn.errors import TooLargeError
from svmlearn.explorers.controls import Choice, Control, Counter, LogSlider, Slider
from svmlearn.explorers.editable import Editable
from svmlearn.explorers.own_data import NUMBERS, Drawable, shortened
from svmlearn.explorers.readouts import describe_support
from svmlearn.kernels import Kernel
from svmlearn.plots import marks, plane, tube
from svmlearn.plots.scene import Chart

MOST_ROWS = 500


class Model(NamedTuple):
    fit: Callable[..., Any]
    sliders: tuple[str, ...]
    regression: bool = False


def _nu_svr(X: Any, y: Any, C: float, **others: Any) -> Any:
    """With C_ν = l C, the slider has the meaning that it has in ε-SVR."""
    return svm.nu_svr(X, y, C=len(y) * C, **others)


MODELS = {
    "hard margin": Model(svm.hard_margin, ()),
    "C-SVM": Model(svm.c_svm, ("C",)),
    "ν-SVM": Model(svm.nu_svm, ("nu",)),
    "ε-SVR": Model(svm.epsilon_svr, ("C", "epsilon"), regression=True),
    "ν-SVR": Model(_nu_svr, ("C", "nu"), regression=True),
}
KERNEL_SLIDERS = {"RBF": ["gamma"], "polynomial": ["degree"], "linear": []}
CONTROLS: dict[str, Control] = {
    "kernel": Choice("kernel", list(KERNEL_SLIDERS)),
    "C": LogSlider("C", 0.01, 1000, 10),
    "nu": Slider("ν", 0.01, 1, 0.3),
    "epsilon": Slider("ε", 0, 0.6, 0.1),
    "gamma": LogSlider("γ", 0.01, 100, 1),
    "degree": Counter("degree", 2, 5, 3),
}


class Playground(Editable):
    model: str
    panels = (1,)
    certificate: svm.Certificate | None = None  # of the fit that was last drawn

    @classmethod
    def of_table(cls, names: list[str], columns: list[Any]) -> Self:
        """The last column is y, and the first two name the axes."""
        explorer = cls(X=[*zip(*columns[:-1], strict=True)], y=columns[-1])
        assert explorer.own_data is not None
        labels = dict(zip(("xlabel", "ylabel"), map(shortened, names), strict=False))
        explorer.own_data = replace(explorer.own_data, axis_labels=labels)
        return explorer

    @classmethod
    def stock(cls) -> list[str]:
        """The presets that come with the playground. A table hides them in the explorer itself."""
        return [*cls.presets]

    def preset_kernel(self) -> Kernel:
        if self["kernel"] == "polynomial":
            return svm.Polynomial(self["degree"], self.unit_of("gamma"), 1)
        return svm.RBF(gamma=self["gamma"]) if self["kernel"] == "RBF" else svm.Linear()

    def unused_controls(self) -> set[str]:
        used = {"kernel", *MODELS[self.model].sliders, *KERNEL_SLIDERS[self["kernel"]]}
        return self.controls.keys() - used

    def current_fit(self) -> Any:
        model, self.certificate = MODELS[self.model], None
        parameters = {name: self[name] for name in model.sliders}
        try:
            fit = model.fit(*self.data_to_fit(), kernel=self.current_kernel(), **parameters)
        except KeyboardInterrupt:  # The page's time limit.
            raise TooLargeError(
                "This fit takes too long for a browser: try a smaller C, another ν or kernel, or "
                "fewer points."
            ) from None
        self.certificate = fit.certificate()
        return fit

    def readout(self, fit: Any, detail: str) -> str:
        assert self.certificate is not None
        return f"{describe_support(fit)} {detail} {self.certificate.verdict}"


class Classification(Playground, scenes=True):
    """Samples of two classes, with the decision boundary and the margin of the chosen SVM."""

    model = "C-SVM"
    controls = {name: each for name, each in CONTROLS.items() if name != "epsilon"}
    presets = {
        "Moons": {"data": partial(datasets.moons, 60, noise=0.15)},
        "Separable": {"data": partial(datasets.separable, 30)},
        "Overlapping": {"data": partial(datasets.overlapping, 60)},
        "Rings": {"data": partial(datasets.rings, 60)},
    }
    drawable = Drawable(most=MOST_ROWS)

    def arrange(self, *axes: Chart) -> None:
        self.frame_plane(axes[0], self.original[0], ratio=2.2, pad=0.2)
        entries = plane.plain_kind_legend()
        marks.legend(axes[0], self.class_legend() | entries)

    def draw(self, *axes: Chart) -> str:
        fit = self.current_fit()
        plane.draw_classifier(axes[0], fit)
        errors = (fit.predict(fit.X) != self.y).sum()
        return self.readout(fit, f"Training errors: {errors}. The margin is {fit.margin:.3g} wide.")


class Regression(Playground, scenes=True):
    """Samples with one feature and a target, with the function and the tube of the chosen SVR."""

    model = "ε-SVR"
    controls = CONTROLS
    presets = {
        "Wave": {"data": datasets.noisy_wave, "gamma": 10},
        "Line": {"data": datasets.noisy_line, "gamma": 1},
    }
    drawable = Drawable(NUMBERS, columns=(1, 1), least=2, most=MOST_ROWS)

    def arrange(self, *axes: Chart) -> None:
        tube.frame(axes[0], *self.original)
        axes[0].set(**(self.own_data.axis_labels if self.own_data else {}))
        marks.legend(axes[0], tube.tube_legend())

    def draw(self, *axes: Chart) -> str:
        fit = self.current_fit()
        tube.draw_regression(axes[0], fit)
        return self.readout(fit, f"The tube has ε = {fit.epsilon:.3g}.")


def kind_for(model: str) -> type[Playground]:
    return Regression if MODELS[model].regression else Classification
