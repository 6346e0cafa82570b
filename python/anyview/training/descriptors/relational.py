"""The relational descriptor."""

from collections.abc import Sequence
from itertools import compress, product
from numbers import Integral
from typing import Literal, TypeAlias

import numpy as np

from anyview._support.arrays import Floats
from anyview._support.errors import InputError
from anyview.clips.clip import Clip
from anyview.training import Examples
from anyview.training.channels import Heeds, clip_channels
from anyview.training.descriptors.base import Learned, Transformer
from anyview.training.descriptors.feature_names import relational_names
from anyview.training.descriptors.relational_extras import (
    STRONG,
    WEAK,
    Extras,
    choose_extras,
    emphasis_of,
)
from anyview.training.descriptors.relational_units import MAX_UNITS, PAIR_UNITS, draw_units, measure
from anyview.training.gestures import what_to_heed
from anyview.training.prior import everyday_movement
from anyview.training.rounds import STRAYS
from anyview.training.sight import has_gravity, hips_roam
from anyview.training.state import State
from anyview.training.svm import check_regularisation

Choice: TypeAlias = bool | Literal["auto"]

# The choice of extras needs no more clips than this.
_ENOUGH_CLIPS = 500
_SCALING_CLIPS = 128
_UNITS, _FEW_ACTIONS = 2048, 20


class Relational(Transformer):
    """Random units on directions, distances, velocities and heights of the body, pooled over time.

    Args:
        units: The number of units, a multiple of 16. Each gives five features, so time and model
            size grow with it. "auto" is 1,024 for up to 20 actions of one body's skeletons. It is
            2,048 for videos, hands, two people, more actions, and as a transformer.
        sides: Whether an action differs from its mirror image. "auto" decides for each class from
            the training clips. As a transformer, with no labels, it lets sides count a little.
        pace: Whether an action differs from a faster copy of itself; "auto" is as for `sides`.
        shrinkage: The regularisation of the whitening that precedes the SVM.
        C: The SVM's penalty for errors; lower is more regularised.
        random_state: Seeds the units. By default a `Recognizer`'s seed is used, or else zero.
    """

    name = "relational"
    min_confidence = 0.3
    sees_gravity = True
    feature_names = staticmethod(relational_names)

    def __init__(
        self,
        units: int | Literal["auto"] = "auto",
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
        some = clips[:: len(clips) // _ENOUGH_CLIPS + 1]
        heeds = what_to_heed([[it] for it in some])
        state, paces = self._start(some, heeds, self._count(), threads, seed=0)
        return Extras(bool(self.sides), bool(self.pace)).applied(state | _pace_limits(paces))

    def learn(self, examples: Examples) -> Learned:
        sample = examples.subset(examples.sample(_ENOUGH_CLIPS))
        actions = [list(compress(sample.clips, own)) for own in sample.actions]
        heeds, count = what_to_heed(actions), self._count(_half_will_do(sample))
        state, paces = self._start(sample.clips, heeds, count, sample.threads, sample.seed)
        state |= _usual_paces(paces, sample)

        weights = (_weights(choice, examples) for choice in (self.sides, self.pace))
        options = [Extras(*option) for option in product(*weights)]
        chosen = choose_extras(options, state, sample, self.shrinkage)
        state = Extras(*np.max(chosen, axis=0)).applied(state)
        emphasis, handless = emphasis_of(chosen, state), self._without_hands(state, sample)
        return Learned(state, None, emphasis, self.shrinkage, self.C, handless)

    def _count(self, half_will_do: bool = False) -> int:
        """The number of units."""
        self._check_settings()
        if self.units != "auto":
            return int(self.units)
        return _UNITS // 2 if half_will_do else _UNITS

    def _start(
        self, clips: Sequence[Clip], heeds: Heeds, count: int, threads: int, seed: int
    ) -> tuple[State, Floats]:
        """The state that needs no labels, and the clips' paces."""
        state = self.common_state(clips, threads) | {"focus": True, "strays": STRAYS}
        state |= self._units(state, clips, heeds, count, threads, seed)
        return state, measure(state, clips, threads)[0]

    def _units(
        self, state: State, clips: Sequence[Clip], heeds: Heeds, count: int, threads: int, seed: int
    ) -> State:
        """A table of channels, and the units that read it."""
        channels = clip_channels(clips[0].layout, 1, has_gravity(clips), hips_roam(clips), heeds)
        entries = channels.entries | {"gestures": heeds == "hands"}
        random = np.random.default_rng(seed if self.random_state is None else self.random_state)
        # The prior's hands are made up, so real ones go first.
        real = [] if heeds == "body" else list(clips[:: len(clips) // _SCALING_CLIPS + 1])
        usual = real + everyday_movement(clips, max(_SCALING_CLIPS - len(real), 2), random)
        values = measure(state | entries, usual, threads)[1]
        return entries | draw_units(count, channels, values, random)

    def _without_hands(self, state: State, examples: Examples) -> State:
        """What a head that ignores a body's hands has in place of the state's own entries."""
        clips, threads = examples.clips, examples.threads
        body = clips[0].layout._body
        if not (body.hands and clips[0].layout.torso):
            return {}
        hidden = np.union1d(state["hidden_joints"], range(body.hands[0], len(body.names)))
        if len(hidden) == len(body.names):
            return {}
        state = state | {"hidden_joints": hidden}
        own = self._units(state, clips, "body", self._count(), threads, examples.seed)
        return own | _usual_paces(measure(state | own, clips, threads)[0], examples)

    def _check_settings(self) -> None:
        units = _UNITS if self.units == "auto" else self.units
        if not (isinstance(units, Integral) and 0 < units <= MAX_UNITS) or units % PAIR_UNITS:
            raise InputError(
                f"units must be 'auto' or a multiple of 16 up to {MAX_UNITS}, not {units!r}"
            )
        if (seed := self.random_state) is not None and not (
            isinstance(seed, Integral) and seed >= 0
        ):
            raise InputError(f"random_state must be None or a whole number from 0, not {seed!r}")
        for name in ("sides", "pace"):
            if (value := getattr(self, name)) not in (True, False, "auto"):
                raise InputError(f"{name} must be True, False or 'auto', not {value!r}")
        check_regularisation("shrinkage", self.shrinkage)
        check_regularisation("C", self.C)


def _half_will_do(examples: Examples) -> bool:
    """Half the units save a third of the time, and cost a few actions of a body next to nothing.

    Hands and many actions would lose most of a point. Beside a pose network, no time is gained.
    """
    clips = examples.clips
    is_filmed = any(clip.pose_source for clip in clips)
    return len(examples.actions) <= _FEW_ACTIONS and not (is_filmed or clips[0].layout._body.hands)


def _weights(choice: Choice, examples: Examples) -> list[float]:
    """The weights to try for an extra block."""
    if choice == "auto" and examples.class_count == 1:
        return [0]
    if choice == "auto":
        return [0 if examples.folds else WEAK, STRONG]
    return [STRONG if choice else 0]


def _usual_paces(paces: Floats, examples: Examples) -> State:
    return _pace_limits(np.array([np.median(paces[own], axis=0) for own in examples.members]))


def _pace_limits(paces: Floats) -> State:
    # A pace beyond these counts as the limit, or it would outweigh what the movement looks like.
    return {"pace_limits": np.array([paces.min(axis=0), paces.max(axis=0)])}
