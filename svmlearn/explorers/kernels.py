"""Lessons 0 and 8: curved boundaries."""

from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from svmlearn import RBF, Polynomial, c_svm, datasets
from svmlearn.arrays import Matrix
from svmlearn.explorers.base import Explorer
from svmlearn.explorers.controls import Choice, Counter, LogSlider, Slider
from svmlearn.explorers.editable import Editable
from svmlearn.explorers.folds import cross_validated_error
from svmlearn.explorers.readouts import describe_support
from svmlearn.plots import marks, multipliers, plane
from svmlearn.plots.style import GREEN, GREY, ORANGE

NOISY_MOONS = partial(datasets.moons, noise=0.3)
NOISY_RINGS = partial(datasets.rings, noise=0.22)


def _polar_mesh() -> Matrix:
    """Circles and spokes on the floor, as two rows of coordinates with NaN between strokes."""
    circles = np.outer([0.5, 1, 1.5], np.exp(2j * np.pi * np.linspace(0, 1, 49)))
    spokes = np.outer(np.exp(2j * np.pi * np.arange(12) / 12), np.linspace(0, 1.5, 10))
    path = np.concatenate([np.append(stroke, np.nan) for stroke in (*circles, *spokes)])
    return np.array([path.real, path.imag])


class FirstMachine(Editable):
    """Two interlocking classes, and the curved road that an SVM lays between them."""

    controls = {
        "C": LogSlider("strictness C", 0.1, 1000, 10),
        "gamma": LogSlider("bendiness γ", 0.01, 100, 1),
    }
    presets = {
        "Moons": {"data": partial(datasets.moons, 60, noise=0.15)},
        "Rings": {"data": partial(datasets.rings, 60)},
        "Four corners": {"data": partial(datasets.xor, 60)},
    }
    panels = (1,)

    def arrange(self, *axes: Axes) -> None:
        plane.frame(axes[0], self.original[0], ratio=2.6, pad=0.2)
        entries = plane.plain_kind_legend()
        marks.legend(axes[0], plane.class_legend() | entries | {"boundary": plane.BOUNDARY})

    def draw(self, *axes: Axes) -> str:
        X, y = self.points.data()
        fit = c_svm(X, y, C=self["C"], kernel=RBF(gamma=self["gamma"]))
        plane.draw_classifier(axes[0], fit)
        return (
            f"The road rests on {len(fit.support)} of the {len(y)} points, and "
            f"{np.sum(fit.slack > 1)} are on the wrong side. {fit.certificate().verdict}"
        )


class Lift(Explorer):
    """Left: one ring inside another, with a circular boundary. Right: the same points lifted onto a
    bowl in three dimensions, where a flat plane separates them."""

    controls = {
        "lift": Slider("lift", 0, 1, 1, step=0.02),
        "turn": Slider("turn", 0, 360, 30, step=3),
        "tilt": Slider("tilt", 0, 90, 12, step=1),
    }
    presets = {
        "Rings: lift by x₁² + x₂²": {
            "data": partial(datasets.rings, 70, noise=0.09),
            "third": lambda a, b: a**2 + b**2,
        },
        "XOR: lift by x₁x₂": {
            "data": partial(datasets.xor, 70, noise=0.25),
            "third": lambda a, b: a * b,
        },
    }
    panels = (1, 1.2)
    FLOOR = _polar_mesh()

    def prepare(self) -> None:
        self.X, self.y = self["data"]()
        self.heights = self["third"](*self.X.T)

    def arrange(self, *axes: Axes) -> None:
        flat, space = axes
        plane.frame(flat, self.X, ratio=1.1)
        flat.set(xlabel="x₁", ylabel="x₂")
        up = max(1.8, 0.7 * np.ptp(self.heights))
        space.set(
            xlim=(-1.33 * up, 1.33 * up), ylim=(-up, up), aspect="equal", xticks=[], yticks=[]
        )
        space.set_xlabel("seen in three dimensions")
        entries = {"boundary": plane.BOUNDARY, "separating plane": marks.swatch(GREEN)}
        marks.legend(
            flat, plane.class_legend() | entries | {"the lifted floor": {"color": GREY, "lw": 1}}
        )

    def draw(self, *axes: Axes) -> str:
        flat, space = axes
        lifted = np.column_stack([self.X, self["lift"] * self.heights])
        fit = c_svm(lifted, self.y, C=1e4)
        a, b = np.meshgrid(*plane.grid(flat))
        plane.draw_field(
            flat,
            fit.w[0] * a + fit.w[1] * b + fit.w[2] * self["lift"] * self["third"](a, b) + fit.b,
        )
        plane.draw_samples(flat, self.X, self.y)

        turn, tilt = np.radians([self["turn"], self["tilt"]])
        right = np.array([np.cos(turn), np.sin(turn), 0])
        up = np.array([-np.sin(turn) * np.sin(tilt), np.cos(turn) * np.sin(tilt), np.cos(tilt)])
        camera, middle = (
            np.column_stack([right, up]),
            [0, 0, (lifted[:, 2].max() + lifted[:, 2].min()) / 2],
        )
        plane.draw_samples(space, (lifted - middle) @ camera, self.y)
        a, b = self.FLOOR
        floor = np.column_stack([a, b, self["lift"] * self["third"](a, b)])
        marks.line(space, *((floor - middle) @ camera).T, color=GREY, linewidth=0.5)
        errors = int(np.sum(fit.slack >= 1))
        if errors == 0:
            corners = 1.4 * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
            corners = np.column_stack([corners, -(corners @ fit.w[:2] + fit.b) / fit.w[2]])
            marks.area(
                space, (corners - middle) @ camera, fc=(GREEN, 0.25), ec=GREEN, linewidth=1.5
            )
            return f"A plane separates the lifted points, with a margin of {fit.margin:.3f}."
        return (
            f"With this little lift the fitted plane gets {errors} of {len(self.y)} points wrong."
        )


class KernelMachine(Editable):
    """Left: a kernel classifier's curved road. Right: every multiplier against y f, on the same
    staircase as for a straight road."""

    controls = {
        "kernel": Choice("kernel", ["RBF", "polynomial"]),
        "C": LogSlider("C", 0.01, 1000, 1),
        "gamma": LogSlider("γ", 0.01, 100, 1),
        "degree": Counter("degree", 1, 9, 3),
    }
    presets = {
        "RBF, C = 1, γ = 1": {"data": NOISY_MOONS},
        "RBF, C = 10, γ = 10": {"data": NOISY_MOONS, "C": 10, "gamma": 10},
        "RBF, C = 1000, γ = 100": {"data": NOISY_MOONS, "C": 1000, "gamma": 100},
        "Rings, C = 10, γ = 10": {"data": NOISY_RINGS, "C": 10, "gamma": 10},
        "Cubic polynomial": {"data": NOISY_MOONS, "kernel": "polynomial"},
    }

    def prepare(self) -> None:
        super().prepare()
        self.test = self["data"](1000, seed=1)

    def arrange(self, *axes: Axes) -> None:
        plane.frame(axes[0], self.original[0])
        multipliers.frame_staircase(axes[1])
        marks.legend(axes[0], plane.class_legend() | plane.kind_legend())

    def draw(self, *axes: Axes) -> str:
        X, y = self.points.data()
        rbf = self["kernel"] == "RBF"
        kernel = RBF(gamma=self["gamma"]) if rbf else Polynomial(self["degree"], self["gamma"])
        fit = c_svm(X, y, C=self["C"], kernel=kernel)
        plane.draw_classifier(axes[0], fit)
        multipliers.draw_staircase(axes[1], fit)
        test_error = np.mean(fit.predict(self.test[0]) != self.test[1])
        return (
            f"Training error {np.mean(fit.slack > 1):.0%}, error on fresh points {test_error:.0%}. "
            f"{describe_support(fit)}"
        )


class CrossValidationMap(Explorer):
    """Left: the RBF fit at the chosen C and gamma. Right: a map of the cross-validated error over
    both, worst at both extremes of gamma, with the current setting ringed."""

    controls = {
        "C": LogSlider("C", 0.01, 10_000, 1, 0.25),
        "gamma": LogSlider("γ", 0.01, 100, 1, 0.25),
    }
    presets = {"Moons": {"data": NOISY_MOONS}, "Rings": {"data": NOISY_RINGS}}
    COSTS, GAMMAS = np.geomspace(0.01, 1e4, 7), np.geomspace(0.01, 100, 9)

    def prepare(self) -> None:
        self.X, self.y = self["data"]()
        self.errors = [
            [cross_validated_error(self.X, self.y, C, RBF(gamma=gamma)) for gamma in self.GAMMAS]
            for C in self.COSTS
        ]

    def arrange(self, *axes: Axes) -> None:
        data, grid = axes
        plane.frame(data, self.X)
        errors = self.errors
        marks.logarithmic(grid, "xy")
        edges = np.geomspace(10**-2.25, 10**2.25, 10), np.geomspace(10**-2.5, 10**4.5, 8)
        grid.pcolormesh(
            *edges, errors, cmap="Greys", vmin=np.min(errors), vmax=1.8 * np.max(errors)
        )
        for C, row in zip(self.COSTS, errors, strict=True):
            for gamma, error in zip(self.GAMMAS, row, strict=True):
                look: dict[str, Any] = (
                    {"weight": "bold", "color": GREEN} if error == np.min(errors) else {}
                )
                grid.text(
                    gamma, C, f"{100 * error:.0f}", ha="center", va="center", size="small", **look
                )
        grid.set(xlabel="γ", ylabel="C", title="cross-validated error in %")
        marks.legend(data, plane.class_legend() | plane.kind_legend())

    def draw(self, *axes: Axes) -> str:
        data, grid = axes
        fit = c_svm(self.X, self.y, C=self["C"], kernel=RBF(gamma=self["gamma"]))
        plane.draw_classifier(data, fit)
        marks.dots(grid, self["gamma"], self["C"], **marks.ring(ORANGE, size=3.4))
        return f"Training error {np.mean(fit.slack > 1):.0%}. {describe_support(fit)}"
