"""The relational descriptor."""

from collections.abc import Sequence
from dataclasses import replace
from numbers import Integral, Real
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from anyview.arrays import Floats
from anyview.clip import Clip
from anyview.descriptors import relational_channels as channels
from anyview.descriptors.base import Transformer, describe
from anyview.descriptors.state import State
from anyview.errors import InputError
from anyview.training import Examples, Fold, Machines
from anyview.training.discriminants import Discriminants, fit_discriminants
from anyview.training.svm import fit_svm_on_discriminants

Choice: TypeAlias = bool | Literal["auto"]
_Extras: TypeAlias = tuple[bool, bool]
"""Whether the sided block is used, and whether the paced one is."""

# As in the core: a pair of groups of units, and what it gives.
_GROUP_UNITS, _GROUP_INPUTS, _PAIR_FEATURES = 8, 6, 80
_PAIR_UNITS = 2 * _GROUP_UNITS
_MAX_UNITS = 65536

# A family of channels that barely varies, such as travel in hip-centred poses, is not magnified.
_MIN_SPREAD = 0.1
# Usual values and the choice of extras need no more clips than these.
_CLIPS_TO_MEASURE, _CLIPS_TO_CHOOSE = 1000, 3000

# The extra blocks reuse one unit in this many. In a class that needs them, they are magnified.
_EXTRA_SHARE, _EXTRA_GAIN = 8, 2.0
# An extra block must cut a class's held-out squared error by this much for each of its clips.
# Two classes that cannot be told apart without it have an error of 0.5.
_MIN_BENEFIT = 0.15


class Relational(Transformer):
    """Random units on distances, angles and velocities within the body, pooled over time.

    Args:
        units: The number of units, a multiple of 16. Each gives five features.
        sides: Whether an action differs from its mirror image. "auto" decides for each class on
            the inner folds. Without folds or labels, sides count, but only a little.
        pace: Whether an action differs from a faster copy of itself; "auto" is as for `sides`.
        shrinkage: The regularisation of the whitening that precedes the SVM.
        C: The SVM's penalty for errors; lower is more regularised.
        random_state: Seeds the units. By default a `Recognizer`'s seed is used, or else zero.
    """

    name = "relational"

    def __init__(
        self,
        units: int = 2048,
        sides: Choice = "auto",
        pace: Choice = "auto",
        shrinkage: float = 0.1,
        C: float = 1.0,
        random_state: int | None = None,
    ) -> None:
        self.units = units
        self.sides = sides
        self.pace = pace
        self.shrinkage = shrinkage
        self.C = C
        self.random_state = random_state

    def fit_state(self, clips: Sequence[Clip], threads: int, seed: int = 0) -> State:
        self._check_settings()
        state = self.common_state(clips, threads) | {
            "landmarks": channels.landmarks(clips[0].layout),
            "angles": np.array(channels.ANGLES),
            "distances": np.array(channels.DISTANCES),
        }
        sample = clips[:: -(-len(clips) // _CLIPS_TO_MEASURE)]
        measured = describe(state | {"descriptor": "relational_channels"}, sample, threads)
        paces, values = np.split(measured, [channels.PACES], axis=1)
        random = np.random.default_rng(seed if self.random_state is None else self.random_state)
        state |= _draw_units(int(self.units), values, random)
        state["usual_paces"] = np.median(paces, axis=0)
        return _with_extras(state, (bool(self.sides), bool(self.pace)))

    def learn(self, examples: Examples) -> tuple[State, Machines]:
        state = self.fit_state(examples.clips, examples.threads, examples.seed)
        extras = self._choose_extras(state, examples)
        state = _with_extras(state, (bool(extras[:, 0].any()), bool(extras[:, 1].any())))

        width = len(_columns(state, (True, True)))
        found = Discriminants.zeros(examples.class_count, width, len(examples.clips))
        for own in np.unique(extras, axis=0):
            classes = np.flatnonzero((extras == own).all(axis=1))
            part = self._discriminate(state, tuple(own), examples)
            found.weights[np.ix_(classes, _columns(state, own))] = part.weights[classes]
            for whole, piece in zip(found[1:], part[1:], strict=True):
                whole[..., classes] = piece[..., classes]
        return state, fit_svm_on_discriminants(found, examples, self.C)

    def _choose_extras(self, state: State, examples: Examples) -> NDArray[np.bool_]:
        """Classes x 2: whether each class uses the sided block, and the paced one."""
        allowed = [
            [False, True] if setting == "auto" and examples.folds else [bool(setting)]
            for setting in (self.sides, self.pace)
        ]
        options = [(sided, paced) for sided in allowed[0] for paced in allowed[1]]
        if len(options) == 1:
            return np.tile(options[0], (examples.class_count, 1))
        sample = _thinned(examples)
        truth = np.eye(sample.class_count, dtype=np.float32)[sample.targets]
        costs = [
            np.square(self._discriminate(state, option, sample).held_out - truth).sum(axis=0)
            + _MIN_BENEFIT * sum(option) * truth.sum(axis=0)
            for option in options
        ]
        return np.array([options[best] for best in np.argmin(costs, axis=0)])

    def _discriminate(self, state: State, extras: _Extras, examples: Examples) -> Discriminants:
        features = describe(_with_extras(state, extras), examples.clips, examples.threads)
        gains = np.ones(features.shape[1], np.float32)
        if examples.folds or "auto" not in (self.sides, self.pace):
            gains[state["unit_pairs"] * _PAIR_FEATURES :] = _EXTRA_GAIN
        features *= gains
        found = fit_discriminants(features, examples, self.shrinkage)
        return found._replace(weights=found.weights * gains)

    def _check_settings(self) -> None:
        units = self.units
        if not (isinstance(units, Integral) and 0 < units <= _MAX_UNITS) or units % _PAIR_UNITS:
            raise InputError(f"units must be a multiple of 16 up to {_MAX_UNITS}, not {units!r}")
        for name in ("sides", "pace"):
            if (value := getattr(self, name)) not in (True, False, "auto"):
                raise InputError(f"{name} must be True, False or 'auto', not {value!r}")
        for name in ("shrinkage", "C"):
            if not (isinstance(value := getattr(self, name), Real) and 1e-4 <= float(value) <= 1e6):
                raise InputError(f"{name} must be from 0.0001 to 1000000, not {value!r}")


def _draw_units(units: int, values: Floats, random: np.random.Generator) -> State:
    """Random units, with the standardisation of the channels' `values` folded into them."""
    values = values.reshape(-1, len(channels.FAMILY), channels.STEPS)
    means = values.mean(axis=(0, 2), dtype=np.float64)
    variances = np.square(values).mean(axis=(0, 2), dtype=np.float64) - means**2
    # One spread for a whole family, so that a joint which only jitters stays quiet.
    shared = np.bincount(channels.FAMILY, variances) / np.bincount(channels.FAMILY)
    spreads = np.sqrt(shared.clip(_MIN_SPREAD**2))[channels.FAMILY]

    groups = units // _GROUP_UNITS
    # The first to arrive in an exponential race are a weighted draw without replacement.
    arrivals = random.exponential(size=(groups, len(means))) / channels.channel_odds()
    inputs = arrivals.argsort(axis=1)[:, :_GROUP_INPUTS]
    weights = random.normal(size=(groups, _GROUP_INPUTS, _GROUP_UNITS))
    weights /= np.linalg.norm(weights, axis=1, keepdims=True) * spreads[inputs, None]
    # Most units are off at the mean pose, and so respond to something in particular.
    bias = random.normal(-0.6, 0.6, (groups, 1, _GROUP_UNITS)) - means[inputs][:, None] @ weights
    return {
        "unit_pairs": units // _PAIR_UNITS,
        "unit_inputs": inputs,
        "unit_weights": np.concatenate([weights, bias], axis=1).astype(np.float32),
    }


def _thinned(examples: Examples) -> Examples:
    """The examples, with the largest classes cut down at random if there are very many."""
    if len(examples.clips) <= _CLIPS_TO_CHOOSE:
        return examples
    each = max(_CLIPS_TO_CHOOSE // examples.class_count, 10)
    order = np.random.default_rng(examples.seed).permutation(len(examples.clips))
    members = (order[examples.targets[order] == target] for target in range(examples.class_count))
    kept = np.concatenate([clips[:each] for clips in members])
    tests = (np.isin(kept, fold.test) for fold in examples.folds)
    return replace(
        examples,
        clips=[examples.clips[clip] for clip in kept],
        targets=examples.targets[kept],
        folds=[
            Fold(np.flatnonzero(~test), np.flatnonzero(test)) for test in tests if not test.all()
        ],
    )


def _with_extras(state: State, extras: _Extras) -> State:
    pairs = -(-state["unit_pairs"] // _EXTRA_SHARE)
    return state | {"sided_pairs": pairs * int(extras[0]), "paced_pairs": pairs * int(extras[1])}


def _columns(state: State, extras: _Extras) -> NDArray[np.bool_]:
    """Which of the features that `state` gives belong to the first block, or to `extras`."""
    pairs = [state["unit_pairs"], state["sided_pairs"], channels.PACES * state["paced_pairs"]]
    return np.repeat([True, *extras], _PAIR_FEATURES * np.array(pairs))
