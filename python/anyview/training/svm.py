"""One-against-all linear SVMs, fitted by scikit-learn."""

from collections.abc import Sequence
from numbers import Real
from typing import Literal, NamedTuple

import numpy as np
from sklearn import config_context
from sklearn.svm import LinearSVC

from anyview._support.arrays import Doubles, Floats, Indices
from anyview._support.errors import InputError
from anyview.training.discriminants import Discriminants
from anyview.training.examples import Examples
from anyview.training.folds import Fold
from anyview.training.matrices import centre
from anyview.training.solvers import Problem, Side, solve_exactly, solve_stochastically
from anyview.training.threads import in_threads

# With only one dimension a class, an SVM learns no more from further clips.
_CLIPS_FOR_DISCRIMINANTS = 6000


class Machines(NamedTuple):
    weights: Floats
    """Classes x features."""
    bias: Floats
    held_out: Floats | None
    """Clips x classes: margins from the fold that did not train on the clip."""


def check_regularisation(name: str, value: object) -> None:
    if not (isinstance(value, Real) and 1e-4 <= float(value) <= 1e6):
        raise InputError(f"{name} must be from 0.0001 to 1000000, not {value!r}")


def fit_svm(
    features: Floats,
    examples: Examples,
    C: float,
    classes: Sequence[int] | None = None,
    balance: Literal["sides", "classes"] = "sides",
) -> Machines:
    """Fits a machine for each of `classes`, by default all, against the other clips.

    The loss is the squared hinge, with a machine's two sides, or all classes, weighing the same.
    `C` applies to features scaled to a total variance of one, so one value suits any descriptor's
    units. `features` is centred and scaled in place.
    """
    check_regularisation("C", C)
    mean = centre(features)
    spread = np.sqrt(np.einsum("ij,ij->i", features, features).mean(dtype=np.float64))
    scale = np.float32(1 / spread if spread > 1e-6 else 0)
    features *= scale

    classes = range(examples.class_count) if classes is None else classes
    members = [examples.targets == target for target in classes]
    sides = [
        Side(
            own,
            own.astype(np.intp) if balance == "sides" else examples.targets,
            examples.weights_of(),
        )
        for own in members
    ]
    trains = np.ones((1 + len(examples.folds), len(features)), bool)
    for train, fold in zip(trains[1:], examples.folds, strict=True):
        train[fold.test] = False
    problem = Problem(features, sides, trains, C, examples.threads, examples.seed)
    solution = solve_exactly(problem) or solve_stochastically(problem)
    weights = solution.weights[0] * scale
    held_out = solution.margins[np.arange(len(features)), trains.argmin(axis=0)]
    return Machines(
        weights, solution.bias[0] - weights @ mean, held_out if examples.folds else None
    )


def fit_svm_on_discriminants(
    found: Discriminants, examples: Examples, C: float, folds: Sequence[Fold]
) -> Machines:
    """Fits a machine for each class in the space of the discriminants, and folds the two into one.

    The SVM sees each clip twice: as the discriminants fit it, and as they place it when it is held
    out, which is how new clips will look. `C` is shared among the clips of the smallest class, so
    that more clips do not make the SVM bend further to the habits of particular performers.
    Its margins are averaged with the discriminants' own, which rank better from very few clips.
    Each of the `folds` gets machines of its own, for the held-out margins.
    """
    views = [found.fitted, found.held_out] if examples.folds else [found.fitted]

    def solve(train: Indices) -> tuple[Doubles, Doubles]:
        # The machines of the folds only judge held-out clips.
        tolerance = 1e-4 if len(train) == len(examples.targets) else 1e-2
        train = train[examples.subset(train).sample(_CLIPS_FOR_DISCRIMINANTS)]
        counts = np.bincount(examples.targets[train])
        machine = LinearSVC(C=C / counts.min(), dual=False, intercept_scaling=10, tol=tolerance)
        targets = np.tile(examples.targets[train], len(views))
        points = np.concatenate([view[train] for view in views])
        weights = np.tile(examples.weights_of(train), len(views))
        # Unlike class_weight, this also evens out the classes on a machine's negative side.
        with config_context(assume_finite=True, skip_parameter_validation=True):
            machine.fit(points, targets, (counts.mean() / counts)[targets] * weights)
        sign = np.array([-1, 1] if examples.class_count == 2 else [1])
        mix, bias = sign[:, None] * machine.coef_, sign * machine.intercept_
        return mix / 2 + np.eye(len(mix)), (bias - 1) / 2

    trains = [np.arange(len(examples.targets)), *(fold.train for fold in folds)]
    (mix, bias), *partial = in_threads(solve, trains, examples.threads)
    held_out = np.zeros_like(found.held_out)
    for (_, test), (fold_mix, fold_bias) in zip(folds, partial, strict=True):
        held_out[test] = found.held_out[test] @ fold_mix.T + fold_bias
    return Machines(
        (mix @ found.weights).astype(np.float32),
        (mix @ found.bias + bias).astype(np.float32),
        held_out if folds else None,
    )
