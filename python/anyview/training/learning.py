"""From examples to everything that a model file holds about them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from anyview import _core
from anyview._support.arrays import Doubles, Floats, Indices
from anyview.clips.clip import Clip
from anyview.training import calibration
from anyview.training.calibration import Calibration
from anyview.training.counterexamples import Counterexamples, counterexamples
from anyview.training.descriptors.base import Descriptor, Learned, describe
from anyview.training.descriptors.relational_extras import sided_classes
from anyview.training.discriminants import Discriminants, fit_discriminants
from anyview.training.examples import Examples
from anyview.training.folds import Fold
from anyview.training.gestures import with_other_hand, with_variants
from anyview.training.heads import Heads, heads_for, ignores_hands
from anyview.training.phases import learn_durations, learn_phases
from anyview.training.postures import posture_limits, postures_of
from anyview.training.state import State
from anyview.training.svm import Machines, fit_svm_on_discriminants
from anyview.training.unlabelled import idle_stretches

# Enough for the discriminants, where they do not also rank the classes of whole bodies.
_ENOUGH_CLIPS = 1500


class Trial(NamedTuple):
    """How each training clip fares when it is held out. NaN where that was not tried."""

    closest: Indices
    scores: Doubles
    untrained_scores: Doubles
    """Its best score from a model that has not learned its action."""


class _View(NamedTuple):
    examples: Examples
    found: Discriminants
    calibration: Calibration


def learn(
    descriptor: Descriptor, examples: Examples, labels: list[str], for_streams: bool
) -> tuple[Heads, Trial | None]:
    has_hands = descriptor.people == 1 and examples.clips[0].layout._body.hands
    examples = with_variants(examples) if has_hands else examples
    learned = descriptor.learn(examples)
    if has_hands and learned.emphasis:
        examples = with_other_hand(examples, sided_classes(learned.emphasis))
    learned.state["labels"] = labels
    idle = []
    if gaps := [gap for clip in examples.clips for gap in clip._gaps]:
        first, _ = _learn_against(descriptor, learned, examples, [], for_streams=True)
        idle = list(idle_stretches(gaps, first))
    return _learn_against(descriptor, learned, examples, idle, for_streams)


def _learn_against(
    descriptor: Descriptor,
    learned: Learned,
    examples: Examples,
    idle: list[Clip],
    for_streams: bool,
) -> tuple[Heads, Trial | None]:
    some = examples.sample(_ENOUGH_CLIPS)
    tried = np.arange(len(examples.clips)) if learned.machines is None else some
    others = counterexamples(descriptor, examples.subset(some), idle)
    heads = heads_for(learned.state, learned.handless)
    first, *partial = heads.states()
    whole = _fit_view(first, learned, examples, tried, others, some)
    machines = learned.machines or _ranking(whole, learned, whole.examples.folds)
    entries = [_entries(whole, machines)]
    for state in partial:
        view = _fit_view(state, learned, examples, some, others, some)
        # Gestures with the same arm all look strong without the hand, but none is ahead.
        measure = calibration.lead if ignores_hands(state) else calibration.strength
        strengths = (measure(it.found, it.examples) for it in (whole, view))
        undecidable = {"undecidable": calibration.decided_by_part(*strengths)}
        entries.append(_entries(view, _ranking(view, learned, folds=[])) | undecidable)

    heads = heads.with_each({}, entries)
    if for_streams:
        heads = learn_phases(heads, examples, others)
    else:
        heads = heads.with_each(learn_durations(examples))

    postures = postures_of(examples)
    limits = posture_limits(postures, examples)
    checked = np.empty(0, np.float32) if limits is None or descriptor.sees_gravity else limits
    heads = heads.with_each(
        {"needs_up": limits is not None} | ({"postures": checked} if checked.size else {})
    )
    return heads, _trial(whole, machines, tried, postures, checked, examples)


def _fit_view(
    state: State,
    learned: Learned,
    examples: Examples,
    kept: Indices,
    others: Counterexamples,
    behind_others: Indices,
) -> _View:
    """`kept` are the clips to learn from, and `behind_others` those that `others` come from."""
    places = np.zeros(len(examples.clips), np.intp)
    places[kept] = np.arange(len(kept))
    examples, others = examples.subset(kept), others.for_head(state)
    features = describe(state, [*others.clips, *examples.clips], examples.threads)
    sources = places[behind_others[others.sources]]
    found = fit_discriminants(
        features, sources, examples, learned.shrinkage, learned.emphasis, others.refingered
    )
    return _View(examples, found, calibration.calibrate(found, examples))


def _ranking(view: _View, learned: Learned, folds: Sequence[Fold]) -> Machines | None:
    """An SVM on the discriminants, unless the descriptor has its own or there is one class."""
    if learned.machines or view.examples.class_count == 1:
        return None
    return fit_svm_on_discriminants(view.found, view.examples, learned.C, folds)


def _entries(view: _View, machines: Machines | None) -> State:
    svm = {"weights": machines.weights, "bias": machines.bias} if machines else {}
    return svm | {
        "ranks_by_svm": bool(svm),
        "verifiers": view.calibration.scale[:, None] * view.found.weights,
        "verifier_bias": view.calibration.log_odds(view.found.bias),
    }


def _trial(
    view: _View,
    machines: Machines | None,
    tried: Indices,
    postures: Floats,
    limits: Floats,
    examples: Examples,
) -> Trial | None:
    if not examples.folds:
        return None
    odds, untrained = np.full((2, *examples.members.T.shape), np.nan, np.float32)
    odds[tried] = view.calibration.log_odds(view.found.held_out)
    untrained[tried] = view.calibration.log_odds(view.found.untrained)
    untrained[examples.members.T | (np.arange(examples.class_count) == examples.background)] = -99

    def decide(ranking: Floats, log_odds: Floats) -> tuple[Indices, Doubles]:
        closest, scores = _core.decide(ranking, log_odds, postures, limits)
        return np.array(closest), np.where(np.isnan(log_odds).any(axis=1), np.nan, scores)

    margins = machines.held_out if machines else None
    return Trial(
        *decide(odds if margins is None else margins, odds), decide(untrained, untrained)[1]
    )
