"""One-against-all linear SVMs, fitted by scikit-learn."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from numbers import Real
from typing import Literal, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import SGDClassifier
from sklearn.svm import SVC, LinearSVC
from sklearn.utils.class_weight import compute_sample_weight

from anyview.arrays import Doubles, Floats, Indices
from anyview.errors import InputError
from anyview.training.discriminants import Discriminants
from anyview.training.examples import Examples

# Up to this many clips the dual problem is the faster one; its cost grows with their square.
MAX_DUAL_CLIPS = 4000
# With only one dimension a class, an SVM learns no more from further clips.
_CLIPS_FOR_DISCRIMINANTS = 6000

_Job = TypeVar("_Job")
_Done = TypeVar("_Done")


class Machines(NamedTuple):
    weights: Floats
    """Classes x features."""
    bias: Floats
    held_out: Floats | None
    """Clips x classes: margins from the fold that did not train on the clip."""


class _Side(NamedTuple):
    """One machine's view of the clips."""

    own: NDArray[np.bool_]
    kinds: Indices
    """Clips of each kind weigh the same in total."""

    def weights(self, train: Indices) -> Doubles:
        counts = np.bincount(self.kinds[train])
        return np.divide(len(train) / len(counts), counts[self.kinds[train]])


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
    mean = features.mean(axis=0, dtype=np.float64).astype(np.float32)
    features -= mean
    spread = np.sqrt(np.einsum("ij,ij->i", features, features).mean(dtype=np.float64))
    scale = np.float32(1 / spread if spread > 1e-6 else 0)
    features *= scale

    classes = range(examples.class_count) if classes is None else classes
    members = [examples.targets == target for target in classes]
    sides = [
        _Side(own, own.astype(np.intp) if balance == "sides" else examples.targets)
        for own in members
    ]
    solver = _fit_dual if len(features) <= MAX_DUAL_CLIPS else _fit_stochastic
    weights, bias, held_out = solver(features, sides, examples, C)
    weights *= scale
    return Machines(weights, bias - weights @ mean, held_out if examples.folds else None)


def fit_svm_on_discriminants(found: Discriminants, examples: Examples, C: float) -> Machines:
    """Fits a machine for each class in the space of the discriminants, and folds the two into one.

    The SVM sees each clip twice: as the discriminants fit it, and as they place it when it is held
    out, which is how new clips will look. `C` is shared among the clips of the smallest class, so
    that more clips do not make the SVM bend further to the habits of particular performers.
    """
    views = [found.fitted, found.held_out] if examples.folds else [found.fitted]

    def solve(train: Indices) -> tuple[Doubles, Doubles]:
        train = train[examples.subset(train).sample(_CLIPS_FOR_DISCRIMINANTS)]
        smallest = np.bincount(examples.targets[train]).min()
        machine = LinearSVC(C=C / smallest, dual=False, intercept_scaling=10)
        targets = np.tile(examples.targets[train], len(views))
        points = np.concatenate([view[train] for view in views])
        # Unlike class_weight, this also evens out the classes on a machine's negative side.
        machine.fit(points, targets, compute_sample_weight("balanced", targets))
        sign = np.array([-1, 1] if examples.class_count == 2 else [1])
        return sign[:, None] * machine.coef_, sign * machine.intercept_

    trains = [np.arange(len(examples.targets)), *(fold.train for fold in examples.folds)]
    (mix, bias), *partial = in_threads(solve, trains, examples.threads)
    held_out = np.zeros_like(found.held_out)
    for (_, test), (fold_mix, fold_bias) in zip(examples.folds, partial, strict=True):
        held_out[test] = found.held_out[test] @ fold_mix.T + fold_bias
    return Machines(
        (mix @ found.weights).astype(np.float32),
        (mix @ found.bias + bias).astype(np.float32),
        held_out if examples.folds else None,
    )


def in_threads(task: Callable[[_Job], _Done], jobs: Iterable[_Job], threads: int) -> list[_Done]:
    pool = ThreadPoolExecutor(threads)
    try:
        return list(pool.map(task, jobs))
    finally:
        pool.shutdown(cancel_futures=True)


def _fit_dual(
    features: Floats, sides: list[_Side], examples: Examples, C: float
) -> tuple[Floats, Floats, Floats]:
    gram = (features @ features.T).astype(np.float64)

    def solve(train: Indices) -> tuple[Floats, Floats]:
        """Coefficients, machines x all clips, and the biases."""
        kernel = gram[np.ix_(train, train)]
        lengths = kernel.diagonal().copy()
        coefficients = np.zeros((len(sides), len(gram)), np.float32)
        bias = np.zeros(len(sides), np.float32)
        for row, side in enumerate(sides):
            # A hard margin on this kernel is the squared hinge on the plain one.
            np.fill_diagonal(kernel, lengths + 1 / (2 * C * side.weights(train)))
            machine = SVC(kernel="precomputed", C=1e9, tol=1e-3).fit(kernel, side.own[train])
            coefficients[row, train[machine.support_]] = machine.dual_coef_[0]
            bias[row] = machine.intercept_[0]
        return coefficients, bias

    trains = [np.arange(len(gram)), *(fold.train for fold in examples.folds)]
    (coefficients, bias), *partial = in_threads(solve, trains, examples.threads)
    held_out = np.zeros((len(gram), len(sides)), np.float32)
    for (_, test), (fold_coefficients, fold_bias) in zip(examples.folds, partial, strict=True):
        held_out[test] = gram[test] @ fold_coefficients.T + fold_bias
    return coefficients @ features, bias, held_out


def _fit_stochastic(
    features: Floats, sides: list[_Side], examples: Examples, C: float
) -> tuple[Floats, Floats, Floats]:
    def solve(job: tuple[_Side, Indices]) -> tuple[Floats, float]:
        side, train = job
        # Held-out clips get no weight, which spares a copy of the features for each fold.
        weight = np.zeros(len(side.own))
        weight[train] = side.weights(train)
        machine = SGDClassifier(
            "hinge",
            alpha=1 / (2 * C * len(side.own)),
            learning_rate="constant",
            eta0=0.1,
            max_iter=5,
            tol=None,
            average=len(side.own),
            random_state=examples.seed,
        ).fit(features, side.own, sample_weight=weight)
        return machine.coef_[0], machine.intercept_[0]

    def solve_all(train: Indices) -> tuple[Floats, Floats]:
        fitted = in_threads(solve, [(side, train) for side in sides], examples.threads)
        weights, bias = zip(*fitted, strict=True)
        return np.array(weights, np.float32), np.array(bias, np.float32)

    held_out = np.zeros((len(features), len(sides)), np.float32)
    for train, test in examples.folds:
        weights, bias = solve_all(train)
        held_out[test] = (features @ weights.T)[test] + bias
    return *solve_all(np.arange(len(features))), held_out
