"""The relational descriptor."""

from collections.abc import Sequence
from itertools import product
from numbers import Integral
from typing import Literal, TypeAlias

import numpy as np

from anyview._support.arrays import Floats
from anyview._support.errors import InputError
from anyview.clips.clip import Clip
from anyview.training import Examples, Machines
from anyview.training.descriptors import relational_channels as channels
from anyview.training.descriptors.base import Transformer
from anyview.training.descriptors.relational_extras import (
    STRONG,
    WEAK,
    Extras,
    choose_extras,
    fit_with_extras,
)
from anyview.training.descriptors.relational_units import MAX_UNITS, PAIR_UNITS, draw_units
from anyview.training.descriptors.state import State
from anyview.training.svm import check_regularisation, fit_svm_on_discriminants

Choice: TypeAlias = bool | Literal["auto"]

# The channels' usual values and the choice of extras need no more clips than this.
_ENOUGH_CLIPS = 1200


class Relational(Transformer):
    """Random units on distances, angles and velocities within the body, pooled over time.

    Args:
        units: The number of units, a multiple of 16. Each gives five features.
        sides: Whether an action differs from its mirror image. "auto" decides for each class from
            the training clips. As a transformer, with no labels, it lets sides count a little.
        pace: Whether an action differs from a faster copy of itself; "auto" is as for `sides`.
        shrinkage: The regularisation of the whitening that precedes the SVM.
        C: The SVM's penalty for errors; lower is more regularised.
        random_state: Seeds the units. By default a `Recognizer`'s seed is used, or else zero.
    """

    name = "relational"
    min_confidence = 0.3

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

    def fit_state(self, clips: Sequence[Clip], threads: int) -> State:
        state, paces = self._start(clips[:: len(clips) // _ENOUGH_CLIPS + 1], threads, seed=0)
        return Extras(bool(self.sides), bool(self.pace)).applied(state | _pace_limits(paces))

    def learn(self, examples: Examples) -> tuple[State, Machines]:
        sample = examples.subset(examples.sample(_ENOUGH_CLIPS))
        state, paces = self._start(sample.clips, sample.threads, sample.seed)
        classes = range(sample.class_count)
        state |= _pace_limits(np.array([np.median(paces[sample.targets == c], 0) for c in classes]))

        weights = (_weights(choice, bool(examples.folds)) for choice in (self.sides, self.pace))
        options = [Extras(*option) for option in product(*weights)]
        chosen = choose_extras(options, state, sample, self.shrinkage)
        state, discriminants = fit_with_extras(chosen, state, examples, self.shrinkage)
        return state, fit_svm_on_discriminants(discriminants, examples, self.C)

    def _start(self, clips: Sequence[Clip], threads: int, seed: int) -> tuple[State, Floats]:
        """The state that needs no labels, and the clips' paces."""
        self._check_settings()
        state = self.common_state(clips, threads) | channels.state_for(clips[0].layout)
        paces, values = channels.measure(state, clips, threads)
        random = np.random.default_rng(seed if self.random_state is None else self.random_state)
        return state | draw_units(int(self.units), values, random), paces

    def _check_settings(self) -> None:
        units = self.units
        if not (isinstance(units, Integral) and 0 < units <= MAX_UNITS) or units % PAIR_UNITS:
            raise InputError(f"units must be a multiple of 16 up to {MAX_UNITS}, not {units!r}")
        if (seed := self.random_state) is not None and not (
            isinstance(seed, Integral) and seed >= 0
        ):
            raise InputError(f"random_state must be None or a whole number from 0, not {seed!r}")
        for name in ("sides", "pace"):
            if (value := getattr(self, name)) not in (True, False, "auto"):
                raise InputError(f"{name} must be True, False or 'auto', not {value!r}")
        check_regularisation("shrinkage", self.shrinkage)
        check_regularisation("C", self.C)


def _weights(choice: Choice, has_folds: bool) -> list[float]:
    """The weights to try for an extra block."""
    if choice == "auto":
        return [0 if has_folds else WEAK, STRONG]
    return [STRONG if choice else 0]


def _pace_limits(paces: Floats) -> State:
    # A pace beyond these counts as the limit, or it would outweigh what the movement looks like.
    return {"pace_limits": np.array([paces.min(axis=0), paces.max(axis=0)])}
