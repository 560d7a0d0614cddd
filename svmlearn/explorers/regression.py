"""Lessons 12 and 13: support vector regression."""

from dataclasses import replace
from functools import partial

import numpy as np

from svmlearn import RBF, Linear, datasets, epsilon_svr, nu_svr
from svmlearn.arrays import Matrix, Vector
from svmlearn.explorers.base import Explorer
from svmlearn.explorers.controls import Choice, Counter, LogSlider, Slider
from svmlearn.explorers.editable import Editable
from svmlearn.explorers.own_data import NUMBERS, Drawable, OwnData
from svmlearn.explorers.readouts import describe_support
from svmlearn.kernels import Kernel
from svmlearn.models.solution import RegressionSolution
from svmlearn.plots import marks, nu_bounds, plane, tube
from svmlearn.plots.scene import Chart
from svmlearn.plots.style import COLOUR, GREY

LINE = {"data": datasets.noisy_line, "kernel": "linear", "C": 1}
WAVE = {"data": datasets.noisy_wave, "kernel": "RBF"}
FEW_POINTS = {"data": partial(datasets.noisy_line, 25), "kernel": Linear(), "C": 100}
ONE_VARIABLE = Drawable(NUMBERS, columns=(1, 1), least=2)


class EpsilonTube(Editable, scenes=True):
    """The left panel shows samples, a fitted function and the tube around it. The right panel shows
    the ε-insensitive loss, with each sample placed at its residual."""

    controls = {
        "kernel": Choice("kernel", ["linear", "RBF"]),
        "epsilon": Slider("ε", 0, 0.6, 0.15),
        "C": LogSlider("C", 0.01, 1000, 1),
        "gamma": LogSlider("γ", 0.1, 100, 1),
    }
    presets = {
        "A few points": {"data": partial(datasets.noisy_line, 20, noise=0.12)},
        **{f"Line, ε = {e}": LINE | {"epsilon": e} for e in (0.5, 0.2, 0.1, 0.01)},
        **{
            f"Wave, ε = {e}, C = {C}, γ = {gamma}": WAVE | {"epsilon": e, "C": C, "gamma": gamma}
            for e, C, gamma in ((0.2, 10, 1), (0.1, 10, 10), (0.05, 10, 10), (0.01, 100, 100))
        },
    }
    panels = (2, 1)
    drawable, kernel_sliders = ONE_VARIABLE, {"gamma": "gamma"}

    def preset_kernel(self) -> Kernel:
        return RBF(gamma=self["gamma"]) if self["kernel"] == "RBF" else Linear()

    def current_fit(self) -> RegressionSolution:
        X, y = self.data_to_fit()
        return epsilon_svr(X, y, C=self["C"], epsilon=self["epsilon"], kernel=self.current_kernel())

    def arrange(self, *axes: Chart) -> None:
        self.frame_tube(axes[0], *self.original)
        widest = self.controls["epsilon"].positions()[-1]
        tube.frame_loss(axes[1], reach=widest * 13 / 12)
        axes[1].set(xticks=float(f"{widest / 2:.1g}") * np.arange(-1, 2))
        marks.legend(axes[0], tube.tube_legend())

    def draw(self, *axes: Chart) -> str:
        fit = self.current_fit()
        tube.draw_regression(axes[0], fit)
        tube.draw_loss(axes[1], fit)
        size = (
            f"Slope {fit.w[0]:.3g}"
            if isinstance(fit.kernel, Linear)
            else f"‖w‖ = {fit.at.norm2**0.5:.3g}"
        )
        return f"{size}, total slack {fit.slack.sum():.3g}. {describe_support(fit)}"


class BasisFunctions(Explorer, scenes=True):
    """An RBF regression is built up from the offset b and one basis function for each support
    vector. Each basis function is multiplied by its dual coefficient, which may be negative."""

    controls = {
        "bumps": Counter("basis functions", 0, 40, 3),
        "epsilon": Slider("ε", 0.02, 0.4, 0.12),
        "gamma": LogSlider("γ", 1, 100, 10),
    }
    presets = {"Wave": {"data": partial(datasets.noisy_wave, 40)}}
    panels = (1,)
    drawable, kernel_sliders = replace(ONE_VARIABLE, most=200), {"gamma": "gamma"}
    FULL = {"color": GREY, "linestyle": ":"}
    _support_count = 0

    def slider_ends(self) -> dict[str, int]:
        return {"bumps": self._support_count} if self._support_count else {}

    def suit(self, own: OwnData) -> dict[str, float]:
        self.controls = {
            **self.controls,
            "bumps": Counter("basis functions", 0, max(len(own.y), 3), 3),
        }
        return super().suit(own)

    def preset_kernel(self) -> Kernel:
        return RBF(gamma=self["gamma"])

    def current_fit(self) -> RegressionSolution:
        C, kernel = self.unit_of("C"), self.current_kernel()
        return epsilon_svr(self.X, self.y, C=C, epsilon=self["epsilon"], kernel=kernel)

    def prepare(self) -> None:
        self.X, self.y = self["data"]()

    def arrange(self, *axes: Chart) -> None:
        self.frame_tube(axes[0], self.X, self.y, pad=0.35)
        terms = {
            "term with β > 0": {"color": COLOUR[1], "lw": 1},
            "term with β < 0": {"color": COLOUR[-1], "lw": 1},
        }
        marks.legend(axes[0], terms | {"b + the terms so far": {}, "the whole fit": self.FULL})

    def draw(self, *axes: Chart) -> str:
        (ax,), fit = axes, self.current_fit()
        x, self._support_count = tube.grid(ax), len(fit.support)
        largest_first = np.argsort(-abs(fit.dual_coef[fit.support]), kind="stable")
        used = fit.support[largest_first[: self["bumps"]]]
        terms = fit.dual_coef[used, None] * fit.kernel.evaluate(self.X, x[:, None])[used]
        for side, colour in COLOUR.items():
            own = terms[np.sign(fit.dual_coef[used]) == side]
            # Flat tails would pile up into one heavy line.
            own[abs(own) < 2e-3 * self.unit_of("epsilon")] = np.nan
            own[:, -1] = np.nan
            marks.line(ax, np.tile(x, len(own)), fit.b + own.ravel(), color=colour, linewidth=1)
        marks.line(ax, x, fit.predict(x[:, None]), **self.FULL)
        marks.line(ax, x, fit.b + terms.sum(axis=0))
        tube.draw_kinds(ax, np.column_stack([self.X, self.y]), fit)
        return (
            f"{len(used)} of the {len(fit.support)} basis functions are added to b = {fit.b:#.4g}. "
            f"The other {len(self.y) - len(fit.support)} samples have β = 0."
        )


class NuTube(Explorer, scenes=True):
    """The left panel shows a ν-SVR and the tube that it has chosen. The right panel is for the
    fraction of samples outside the tube and the fraction of support vectors, plotted against ν."""

    controls = {
        "nu": Slider("ν", 0.02, 1.2, 0.2),
        "noise": Slider("noise", 0.015, 0.21, 0.045, 0.015),
        "fractions": Choice("fractions", ["shown", "hidden"]),
    }
    # The key "C" is the argument of `nu_svr`, which the lessons call C_ν.
    presets = {
        "A few points": FEW_POINTS,
        "Line, C_ν = 100": {"data": datasets.noisy_line, "kernel": Linear(), "C": 100},
        # C = 1000, as in ε-SVR and LIBSVM, times the 100 samples.
        "Wave, γ = 1, C_ν = 1000 l": WAVE | {"kernel": RBF(gamma=1), "C": 1e5},
        "Wave, γ = 10, C_ν = 100": WAVE | {"kernel": RBF(gamma=10), "C": 100},
    }
    renamed = {name.replace("C_ν", "C"): name for name in presets if "C_ν" in name}
    panels = (1.7, 1)
    drawable = replace(ONE_VARIABLE, most=500, generators=("noise",))

    def prepare(self) -> None:
        self.curves: dict[float, Matrix] = {}

    def current_data(self) -> tuple[Matrix, Vector]:
        return self["data"](noise=self["noise"])

    def current_fit(self) -> RegressionSolution:
        return self._fit(self["nu"])

    def arrange(self, *axes: Chart) -> None:
        data, bounds = axes
        X, y = self["data"]()
        self.frame_tube(data, X, y, pad=0.45)
        nu_bounds.frame(bounds, highest=1.22)
        entries = {"support vectors": nu_bounds.SUPPORT, "outside the tube": nu_bounds.ERRORS}
        kinds = {name: tube.tube_legend()[name] for name in ("α⁺ > 0", "α⁻ > 0", "free")}
        marks.legend(data, kinds | entries)

    def draw(self, *axes: Chart) -> str:
        data, bounds = axes
        fit = self.current_fit()
        tube.draw_regression(data, fit)
        marks.vertical(bounds, self["nu"], **plane.EDGE)
        if self["fractions"] == "hidden":
            outside = np.sum(fit.slack > 1e-6 * self.unit_of("epsilon"))
            return f"ε = {fit.epsilon:.4f}. Samples outside the tube: {outside} of {len(fit.X)}."
        if self["noise"] not in self.curves:
            self.curves[self["noise"]] = nu_bounds.fractions(self._fit, np.linspace(0.02, 1.2, 10))
        nu_bounds.draw_curves(bounds, self.curves[self["noise"]])
        inequality = nu_bounds.draw_current(bounds, fit)
        if fit.epsilon < 1e-6 * self.unit_of("epsilon"):
            return "The tube has closed: ε = 0, and the ν-property no longer applies."
        if self.own_data is not None:
            return f"ε = {fit.epsilon:.4g}; {inequality}."
        ratio = fit.epsilon / self["noise"]
        return f"ε = {fit.epsilon:.4f}, which is {ratio:.2f} × the noise; {inequality}."

    def _fit(self, nu: float) -> RegressionSolution:
        return nu_svr(*self.current_data(), C=self["C"], nu=nu, kernel=self.current_kernel())
