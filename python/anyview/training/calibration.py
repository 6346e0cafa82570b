"""How far to trust a label: the second opinion that lets a model answer "unknown".

The SVM only ranks the trained actions. For the best of them, the evidence is a verifier's value,
less a penalty for lying unusually far from the class's mean. A sigmoid makes that a probability.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit, log_expit

from anyview._support.arrays import Doubles, Floats, Indices
from anyview.clips.clip import Clip
from anyview.training.discriminants import fit_discriminants
from anyview.training.examples import Examples
from anyview.training.folds import Fold
from anyview.training.practice import practice_set
from anyview.training.threads import in_threads

_MAX_CLIPS = 1500
_SHRINKAGE = 0.2
# The share of unknown movements that the probability allows for.
_UNKNOWN_SHARE = 0.2
# The sigmoid that few clips stay near, and that a model without folds keeps.
_USUAL_SLOPE, _USUAL_MIDDLE = 8.0, 0.3
# The threshold refuses a share of the held-out clips, up to a ceiling, since a new angle scores
# lower than any fold shows. Random folds flatter more than grouped ones.
_SHARE_AND_CEILING_WITH_GROUPS, _SHARE_AND_CEILING_WITHOUT = (0.08, 0.45), (0.04, 0.35)
_THRESHOLD_WITHOUT_FOLDS = 0.3


def calibrate(
    describe: Callable[[Sequence[Clip]], Floats],
    examples: Examples,
    held_out: Floats | None,
    background: int | None,
    grouped: bool,
) -> dict[str, Any]:
    """The model file's entries for scoring. `held_out` is the SVM's margins from the folds."""
    kept = examples.sample(_MAX_CLIPS)
    examples, classes = examples.subset(kept), examples.class_count
    real = len(kept)
    mixed = practice_set(examples, background)
    features = describe(mixed.clips)
    centroids = _centroids(features, mixed, np.arange(real), classes)
    verifiers = fit_discriminants(features, mixed, _SHRINKAGE)
    # The features are centred from here on, which keeps single precision enough for distances.
    centre = _centroids(features, mixed, np.arange(real), classes).mean(axis=0, keepdims=True)
    floor = 0.02 * float(np.mean(_squares(features[:real], centre))) + 1e-9
    distances = np.zeros((len(features), classes))

    def measure(fold: Fold) -> None:
        partial = _centroids(features, mixed, fold.train, classes)
        distances[fold.test] = np.log(_squares(features[fold.test], partial) + floor)

    in_threads(measure, mixed.folds, examples.threads)

    weight, usual = 0.0, np.zeros(classes)
    slope, middle, threshold = _USUAL_SLOPE, _USUAL_MIDDLE, _THRESHOLD_WITHOUT_FOLDS
    if held_out is not None:
        # With few classes a verifier has seen little else, and leans more on the distance.
        weight = 0.08 + 0.64 / classes
        usual = _class_means(distances[np.arange(real), examples.targets], examples.targets)
        evidence = verifiers.held_out[:, :classes] - weight * (distances - usual)
        best = held_out[kept].argmax(axis=1)
        of_clips = evidence[np.arange(real), best]
        slope, middle = _sigmoid(
            of_clips, best == examples.targets, evidence[mixed.targets == classes].max(axis=1)
        )
        share, ceiling = _SHARE_AND_CEILING_WITH_GROUPS if grouped else _SHARE_AND_CEILING_WITHOUT
        of_actions = of_clips[examples.targets != background]
        lowest = np.quantile(of_actions, share)
        # The fewer the clips, the likelier a new one is to fall below them all.
        threshold = min(expit(slope * (lowest - 1 / len(of_actions) - middle)), ceiling)
    return {
        "verifiers": slope * verifiers.weights[:classes],
        "verifier_bias": slope * (verifiers.bias[:classes] + weight * usual - middle),
        "centroids": centroids,
        "distance_weight": float(slope * weight),
        "distance_floor": floor,
        "threshold": float(threshold),
    }


def _centroids(features: Floats, examples: Examples, clips: Indices, classes: int) -> Floats:
    members = np.zeros((classes, len(features)), np.float32)
    members[:, clips] = examples.targets[clips] == np.arange(classes)[:, None]
    members /= members.sum(axis=1, keepdims=True).clip(1)
    return members @ features


def _squares(a: Floats, b: Floats) -> Doubles:
    """Squared distances from each row of `a` to each row of `b`."""
    squares = np.einsum("ij,ij->i", a, a)[:, None] - 2 * a @ b.T + np.einsum("ij,ij->i", b, b)
    return np.asarray(squares, np.float64).clip(0)


def _class_means(values: Doubles, targets: Indices) -> Doubles:
    """Each class's mean, drawn towards the overall one as if by three more clips."""
    totals = np.bincount(targets, values) + 3 * values.mean()
    return np.asarray(totals / (np.bincount(targets) + 3), np.float64)


def _sigmoid(
    of_clips: Doubles, right: NDArray[np.bool_], of_decoys: Doubles
) -> tuple[float, float]:
    """The slope and middle that best tell right labels from wrong ones and from decoys."""
    evidence = np.r_[of_clips, of_decoys]
    signs = np.r_[np.where(right, 1, -1), -np.ones(len(of_decoys))]
    each_decoy = _UNKNOWN_SHARE / (1 - _UNKNOWN_SHARE) * len(of_clips) / len(of_decoys)
    weights = np.r_[np.ones(len(of_clips)), np.full(len(of_decoys), each_decoy)]

    def loss(point: Doubles) -> float:
        slope, middle = point
        doubt = np.log(slope / _USUAL_SLOPE) ** 2 * 4 + (middle - _USUAL_MIDDLE) ** 2 * 10
        return float(doubt - weights @ log_expit(signs * slope * (evidence - middle)))

    slope, middle = minimize(loss, [_USUAL_SLOPE, _USUAL_MIDDLE], bounds=[(1, 30), (-3, 3)]).x
    return slope, middle
