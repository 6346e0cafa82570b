"""What streams follow: a score for each phase of each action, from single frames."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from anyview import _core
from anyview._core import PHASES
from anyview._support.arrays import Doubles, Floats, Indices
from anyview.clips.clip import Clip
from anyview.layouts import Layout
from anyview.training.channels import frame_channels
from anyview.training.counterexamples import Counterexamples
from anyview.training.examples import Examples
from anyview.training.heads import Heads, model_of
from anyview.training.phase_scores import PhaseScores, fit_phase_scores
from anyview.training.rounds import Round, rounds_of
from anyview.training.sight import has_gravity
from anyview.training.state import State, to_entries
from anyview.training.threads import in_threads

_UNITS = 256
# A unit's weights are random, and scaled so that it is on in some frames and off in others.
_UNIT_GAIN = 1 / 3
_CLIPS_PER_CLASS, _PLAYS_PER_CLASS, _FRAMES_PER_PLAY = 16, 18, 25
# Each round is played at up to three paces, from this many times slower to as much faster.
_PACE_RANGE = 3
_EVERYDAY_CLIPS, _EVERYDAY_FRAMES = 128, 12
_ENOUGH_ROUNDS, _ROUNDS_TRIED = 5, 8
# In body sizes: farther than anybody sways, and than limbs swing in a walk.
_CLEAR_REACH, _LONG_REACH = 0.2, 0.7


class _Frames(NamedTuple):
    """Frames of clips, with each one's place among them all and what it shows."""

    clips: list[Clip]
    rows: Indices
    targets: Indices
    """Class times PHASES, plus phase; -1 is no action."""
    halves: Indices
    """0 or 1. A round keeps to one half."""


def learn_phases(heads: Heads, examples: Examples, others: Counterexamples) -> Heads:
    """Adds the entries for streams, and the classes' durations."""
    random = np.random.default_rng(examples.seed)
    rounds = _some_rounds(examples, random)
    everyday = [*others.everyday[:_EVERYDAY_CLIPS], *others.idle[:_EVERYDAY_CLIPS]]
    frames = _labelled_frames(rounds, examples.background, everyday, random)
    people = heads.shared["people"]
    layout = Layout.from_record(heads.shared)
    entries = dict(frame_channels(layout, people, has_gravity(examples.clips)))
    batch = tuple(clip._native for clip in frames.clips)
    wanted = np.bincount(frames.rows, minlength=sum(map(len, frames.clips))) > 0
    views = in_threads(
        lambda state: _core.frame_channels(to_entries(state | entries), batch, wanted),
        heads.states(),
        examples.threads,
    )
    seen = np.isfinite(views[0][:, 0, 0])
    weights = random.standard_normal((_UNITS, views[0].shape[2]), np.float32) * np.float32(
        _UNIT_GAIN
    )
    bias = random.normal(-0.3, 0.6, _UNITS) - weights @ views[0][seen].mean(axis=(0, 1))
    entries |= {"frame_weights": weights, "frame_bias": bias}

    def fit(channels: Floats) -> PhaseScores:
        units = _core.frame_units(channels[seen], weights, bias)
        return fit_phase_scores(
            units, frames.targets[seen], frames.halves[seen], examples.class_count
        )

    fitted = in_threads(fit, views, examples.threads)
    one_way = np.array([np.mean([it.one_way for it in own]) > 0.5 for own in rounds])
    entries["one_way"] = one_way
    entries["cycles"] = np.array([own[0].cycles for own in rounds])
    entries |= _durations(rounds, examples)

    reaches = [_reaches(state, rounds) for state in heads.states()]

    def in_phases(ordered: NDArray[np.bool_]) -> Heads:
        rows = [scores.evidence(ordered) for scores in fitted]
        own = [
            {"phase_weights": it[:, :-1], "phase_bias": it[:, -1], "reaches": reach}
            for it, reach in zip(rows, reaches, strict=True)
        ]
        shared = entries | {"phases": np.where(ordered, PHASES, 1)}
        return heads.with_each(shared, own)

    evident = [_has_evident_order(*each) for each in zip(rounds, reaches[0], one_way, strict=True)]
    ordered = (fitted[0].in_order() | evident) & ~examples.lasting
    trial = partial(_core.segment, model_of(in_phases(ordered)), people=people)
    for target in np.flatnonzero(ordered).tolist():
        ordered[target] = not _is_overcounted(trial, target, rounds[target][:_ROUNDS_TRIED])
    return in_phases(ordered)


def learn_durations(examples: Examples) -> State:
    """All that whole clips need of `learn_phases`."""
    return _durations(_some_rounds(examples, np.random.default_rng(examples.seed)), examples)


def _some_rounds(examples: Examples, random: np.random.Generator) -> list[list[Round]]:
    chosen = (
        random.permutation(np.flatnonzero(own))[:_CLIPS_PER_CLASS].tolist()
        for own in examples.members
    )
    return [rounds_of([examples.clips[index] for index in own]) for own in chosen]


def _has_evident_order(rounds: list[Round], reach: float, one_way: bool) -> bool:
    """A long way one way has an order, and so has a way out and back that too few clips show."""
    if one_way:
        return reach > _LONG_REACH
    returns = np.mean([it.returns and it.cycles == 1 for it in rounds]) > 0.5
    return bool(returns and reach > _CLEAR_REACH and len(rounds) < _ENOUGH_ROUNDS)


def _reaches(state: State, rounds: list[list[Round]]) -> Doubles:
    """How far each action usually goes from its first pose."""
    clips = tuple(it.frames._native for own in rounds for it in own)
    each = np.split(_core.reach(to_entries(state), clips), np.cumsum(list(map(len, rounds)))[:-1])
    return np.array(list(map(np.median, each)))


def _is_overcounted(
    segment: Callable[[_core.Clip], list[Any]], target: int, rounds: list[Round]
) -> bool:
    """Whether streams would count the cycles within an action, such as each swing of a wave."""
    counts = []
    for each in rounds:
        found = segment(each.frames._native)
        counts.append(sum(label == target for _, _, label, *_ in found))
    return bool(np.mean(np.greater(counts, 1)) > 1 / 3)


def _labelled_frames(
    rounds: list[list[Round]],
    background: int | None,
    everyday: Sequence[Clip],
    random: np.random.Generator,
) -> _Frames:
    """The rounds played at several paces, and everyday movement."""
    plays: list[tuple[Clip, Doubles, int, int]] = []
    for target, own in enumerate(rounds):
        count = min(_PLAYS_PER_CLASS, 3 * len(own))
        for play, pace in enumerate(np.geomspace(1 / _PACE_RANGE, _PACE_RANGE, count)):
            index = play % len(own)
            clip, progress, *_, cycles = own[index]
            paced = clip._with(clip.joints, clip.layout, clip.times / pace, None)
            phases = target * PHASES + np.floor(progress.clip(0, 0.999) * cycles * PHASES) % PHASES
            if target == background:
                plays.append((paced, np.full(len(clip), -1.0), index % 2, 4 * _FRAMES_PER_PLAY))
            else:
                plays.append((paced, phases, index % 2, _FRAMES_PER_PLAY))
    for index, clip in enumerate(everyday):
        plays.append((clip, np.full(len(clip), -1.0), index // 2 % 2, _EVERYDAY_FRAMES))
    columns, first = [], 0
    for clip, targets, half, count in plays:
        usable = np.flatnonzero(np.isfinite(targets))
        steps = (np.arange(count) + random.random()) * len(usable) / count
        rows = usable[np.unique(steps.astype(int))]
        columns.append([first + rows, targets[rows], np.full(len(rows), half)])
        first += len(clip)
    return _Frames([play[0] for play in plays], *np.concatenate(columns, axis=1).astype(np.intp))


def _durations(rounds: list[list[Round]], examples: Examples) -> State:
    """The range of each class's usual durations, and of all the actions'."""
    ranges = np.array([np.quantile([it.seconds for it in own], [0.1, 0.9]) for own in rounds])
    actions = ranges[np.arange(len(ranges)) != examples.background]
    # A photo shows a signal as well as a video does.
    signals = examples.lasting[np.arange(len(ranges)) != examples.background]
    shortest = 0.0 if signals.any() else actions.min()
    return {"class_durations": ranges, "durations": np.array([shortest, actions.max()])}
