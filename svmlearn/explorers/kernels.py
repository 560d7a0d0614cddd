"""Lessons 0 and 8: curved decision boundaries."""

from functools import partial

import numpy as np

from svmlearn import RBF, Polynomial, c_svm, datasets
from svmlearn.arrays import Matrix, Vector
from svmlearn.explorers.base import Explorer
from svmlearn.explorers.controls import Choice, Counter, LogSlider, Slider
from svmlearn.explorers.editable import Editable
from svmlearn.explorers.folds import cross_validated_error, split
from svmlearn.explorers.own_data import Drawable
from svmlearn.explorers.readouts import describe_support
from svmlearn.explorers.soft_margin import SoftMargin
from svmlearn.explorers.suiting import tuned
from svmlearn.kernels import Kernel
from svmlearn.models.solution import ClassifierSolution
from svmlearn.plots import marks, multipliers, notes, plane
from svmlearn.plots.scene import Chart
from svmlearn.plots.style import GREEN, GREY, INK, ORANGE

NOISY_MOONS = partial(datasets.moons, noise=0.3)
NOISY_RINGS = partial(datasets.rings, noise=0.22)


def _polar_mesh() -> Matrix:
    """Circles and spokes in the input space: two rows of coordinates, with NaN between strokes."""
    circles = np.outer([0.5, 1, 1.5], np.exp(2j * np.pi * np.linspace(0, 1, 49)))
    spokes = np.outer(np.exp(2j * np.pi * np.arange(12) / 12), np.linspace(0, 1.5, 10))
    path = np.concatenate([np.append(stroke, np.nan) for stroke in (*circles, *spokes)])
    return np.array([path.real, path.imag])


class FirstMachine(Editable, scenes=True):
    """Samples of two classes, and the curved decision boundary and margin that an SVM finds
    between them."""

    controls = {
        "C": LogSlider("regularisation parameter C", 0.1, 1000, 10),
        "gamma": LogSlider("kernel parameter γ", 0.01, 100, 1),
    }
    presets = {
        "Moons": {"data": partial(datasets.moons, 60, noise=0.15)},
        "Rings": {"data": partial(datasets.rings, 60)},
        "Four corners": {"data": partial(datasets.xor, 60)},
    }
    panels = (1,)
    drawable, kernel_sliders = Drawable(), {"gamma": "gamma"}

    def preset_kernel(self) -> Kernel:
        return RBF(gamma=self["gamma"])

    def current_fit(self) -> ClassifierSolution:
        return c_svm(*self.data_to_fit(), C=self["C"], kernel=self.current_kernel())

    def arrange(self, *axes: Chart) -> None:
        self.frame_plane(axes[0], self.original[0], ratio=2.6, pad=0.2)
        entries = plane.plain_kind_legend()
        marks.legend(axes[0], self.class_legend() | entries | {"decision boundary": plane.BOUNDARY})

    def draw(self, *axes: Chart) -> str:
        fit = self.current_fit()
        plane.draw_classifier(axes[0], fit)
        return (
            f"{len(fit.support)} of the {len(fit.X)} samples are support vectors. "
            f"Samples on the wrong side of the decision boundary: {np.sum(fit.slack > 1)}."
        )


class Lift(Explorer, scenes=True):
    """Left: two classes and a curved decision boundary in the input space. Right: the same samples
    in a feature space of three dimensions, where a plane separates them."""

    controls = {
        "lift": Slider("lift", 0, 1, 1, step=0.02),
        "turn": Slider("turn", 0, 360, 30, step=3),
        "tilt": Slider("tilt", 0, 90, 12, step=1),
    }
    presets = {
        "Rings: add ‖x‖²": {
            "data": partial(datasets.rings, 70, noise=0.09),
            "third": lambda a, b: a**2 + b**2,
            "lift": 1,
        },
        "XOR: add the product": {
            "data": partial(datasets.xor, 70, noise=0.25),
            "third": lambda a, b: a * b,
            "lift": 1,
        },
    }
    renamed = {
        "Rings: lift by x₁² + x₂²": "Rings: add ‖x‖²",
        "XOR: lift by x₁x₂": "XOR: add the product",
    }
    panels = (1, 1.2)
    drawable = Drawable(most=300, kernels=False)
    FLOOR = _polar_mesh()

    def prepare(self) -> None:
        self.X, self.y = self["data"]()
        self.heights = self["third"](*self._levelled(self.X).T)

    def current_fit(self) -> ClassifierSolution:
        """The linear SVM in the feature space."""
        return c_svm(self._lifted(self._levelled(self.X)), self.y, C=1e4)

    def arrange(self, *axes: Chart) -> None:
        flat, space = axes
        flat.set(xlabel="feature 1", ylabel="feature 2")
        self.frame_plane(flat, self.X, ratio=1.1)
        up = max(1.8, 0.7 * np.ptp(self.heights))
        space.set(
            xlim=(-1.33 * up, 1.33 * up), ylim=(-up, up), aspect="equal", xticks=[], yticks=[]
        )
        space.set(xlabel="the feature space")
        entries = {"decision boundary": plane.BOUNDARY, "plane": marks.swatch(GREEN)}
        marks.legend(
            flat, self.class_legend() | entries | {"input space": {"color": GREY, "lw": 1}}
        )

    def draw(self, *axes: Chart) -> str:
        flat, space = axes
        fit = self.current_fit()
        lifted, y = fit.X, fit.problem.y
        f = fit.decision_function(self._lifted(self._levelled(plane.grid_points(flat))))
        plane.draw_field(flat, f.reshape(plane.GRID, plane.GRID))
        plane.draw_samples(flat, self.X, y)
        notes.attach_fit(flat, fit)

        turn, tilt = np.radians([self["turn"], self["tilt"]])
        right = np.array([np.cos(turn), np.sin(turn), 0])
        up = np.array([-np.sin(turn) * np.sin(tilt), np.cos(turn) * np.sin(tilt), np.cos(tilt)])
        camera = np.column_stack([right, up])
        middle = [0, 0, (lifted[:, 2].max() + lifted[:, 2].min()) / 2]
        plane.draw_samples(space, (lifted - middle) @ camera, y)
        floor = self._lifted(self.FLOOR.T)
        marks.line(space, *((floor - middle) @ camera).T, color=GREY, linewidth=0.5)
        errors = int(np.sum(fit.slack >= 1))
        if errors == 0:
            # A square in the plane, placed by the two coordinates that it is least steep over.
            square = 1.4 * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
            steep = abs(fit.w).argmax()
            corners = np.insert(square, steep, 0, axis=1)
            corners[:, steep] = -(corners @ fit.w + fit.b) / fit.w[steep]
            marks.area(
                space, (corners - middle) @ camera, fc=(GREEN, 0.25), ec=GREEN, linewidth=1.5
            )
            return f"A plane separates the classes. Its margin has the width {fit.margin:.3f}."
        return f"At this lift the fitted plane misclassifies {errors} of {len(self.y)} samples."

    def _levelled(self, X: Matrix) -> Matrix:
        """A user's samples are centred, and scaled to the size of the presets."""
        if self.own_data is None:
            return X
        spread = self.X.std(axis=0)
        return (X - self.X.mean(axis=0)) / (1.5 * np.where(spread > 0, spread, 1))

    def _lifted(self, X: Matrix) -> Matrix:
        return np.column_stack([X, self["lift"] * self["third"](*X.T)])


class KernelMachine(SoftMargin, scenes=True):
    """Left: the curved decision boundary and margin of a kernel SVM. Right: each sample's
    multiplier against its functional margin y f, which obey the same KKT conditions as in a linear
    SVM."""

    controls = {
        "kernel": Choice("kernel", ["RBF", "polynomial"]),
        "C": LogSlider("C", 0.01, 1000, 1),
        "gamma": LogSlider("γ", 0.01, 100, 1),
        "degree": Counter("degree q", 1, 9, 3),
    }
    presets = {
        "RBF, C = 1, γ = 1": {"data": NOISY_MOONS},
        "RBF, C = 10, γ = 10": {"data": NOISY_MOONS, "C": 10, "gamma": 10},
        "RBF, C = 1000, γ = 100": {"data": NOISY_MOONS, "C": 1000, "gamma": 100},
        "Rings, C = 10, γ = 10": {"data": NOISY_RINGS, "C": 10, "gamma": 10},
        "Cubic polynomial": {"data": NOISY_MOONS, "kernel": "polynomial", "degree": 3},
    }
    drawable, kernel_sliders = Drawable(), {"gamma": "gamma", "degree": "degree"}

    def prepare(self) -> None:
        super().prepare()
        if self.own_data is None:
            self.test = self["data"](1000, seed=1)

    def preset_kernel(self) -> Kernel:
        rbf = self["kernel"] == "RBF"
        return RBF(gamma=self["gamma"]) if rbf else Polynomial(self["degree"], self["gamma"])

    def draw(self, *axes: Chart) -> str:
        fit = self.current_fit()
        plane.draw_classifier(axes[0], fit)
        multipliers.draw_staircase(axes[1], fit)
        errors = f"Training error {np.mean(fit.slack > 1):.0%}"
        if self.own_data is None:
            test_error = np.mean(fit.predict(self.test[0]) != self.test[1])
            errors += f", test error {test_error:.1%}"
        return f"{errors}. {describe_support(fit)}"


class CrossValidationMap(Explorer, scenes=True):
    """Left: the SVM with the RBF kernel at the chosen C and gamma. Right: the cross-validated error
    on a grid of both hyperparameters, with a ring at the current setting."""

    controls = {
        "C": LogSlider("C", 0.01, 10_000, 1, 0.25),
        "gamma": LogSlider("γ", 0.01, 100, 1, 0.25),
    }
    presets = {"Moons": {"data": NOISY_MOONS}, "Rings": {"data": NOISY_RINGS}}
    drawable, kernel_sliders = Drawable(least=5, most=300), {"gamma": "gamma"}
    COSTS, GAMMAS = np.geomspace(0.01, 1e4, 7), np.geomspace(0.01, 100, 9)

    def preset_kernel(self) -> Kernel:
        return RBF(gamma=self["gamma"])

    def prepare(self) -> None:
        self.X, self.y = self["data"]()
        y = self.coded(self.y)
        rows = split(y, 1)[0] if self.own_data else slice(None)
        kernel, fixed = self.current_kernel(), self.unused_controls()
        gammas, costs = self._grid()
        kernels = [kernel] if fixed else [tuned(kernel, {"gamma": gamma}) for gamma in gammas]
        errors = [
            [cross_validated_error(self.X[rows], y[rows], C, k) for k in kernels] for C in costs
        ]
        self.errors = np.broadcast_to(errors, (len(costs), len(gammas))).tolist()

    def current_fit(self) -> ClassifierSolution:
        return c_svm(self.X, self.y, C=self["C"], kernel=self.current_kernel())

    def arrange(self, *axes: Chart) -> None:
        data, grid = axes
        self.frame_plane(data, self.X)
        (gammas, costs), errors = self._grid(), np.array(self.errors)
        across, up = 10 ** np.array([-0.25, 0.25]), 10 ** np.array([-0.5, 0.5])  # a cell's extent
        marks.logarithmic(grid, "xy")
        grid.set(xlim=tuple(gammas[[0, -1]] * across), ylim=tuple(costs[[0, -1]] * up))
        grid.set(xlabel="γ", ylabel="C", title="cross-validated error in %")
        for (row, column), error in np.ndenumerate(errors):
            C, gamma = costs[row], gammas[column]
            shade = 0.45 * (error - errors.min()) / (np.ptp(errors) or 1)
            marks.band(grid, gamma * across, *C * up, color=INK, alpha=shade)
            best = {"weight": "bold", "color": GREEN} if error == errors.min() else {}
            marks.text(grid, gamma, C, f"{100 * error:.0f}", ha="center", **best)
        marks.legend(data, self.class_legend() | plane.kind_legend())

    def draw(self, *axes: Chart) -> str:
        data, grid = axes
        fit = self.current_fit()
        plane.draw_classifier(data, fit)
        marks.dots(grid, self["gamma"], self["C"], **marks.ring(ORANGE, size=3.4))
        return f"Training error {np.mean(fit.slack > 1):.0%}. {describe_support(fit)}"

    def _grid(self) -> tuple[Vector, Vector]:
        return self.GAMMAS * self.unit_of("gamma"), self.COSTS * self.unit_of("C")
