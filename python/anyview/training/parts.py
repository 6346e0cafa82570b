"""A model's two parts: the actions of one person, and those between two."""

import warnings
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from anyview._support.arrays import Indices, Labels
from anyview._support.errors import InputError
from anyview.clips.batches import fault_in
from anyview.clips.clip import Clip
from anyview.clips.scene import Scene, Skeletons, everybody_in
from anyview.recognition.labels import background
from anyview.training.descriptors import Descriptor, Relational
from anyview.training.descriptors.relational_pair import RelationalPair
from anyview.training.joining import joined
from anyview.training.learning import Trial


class Part(NamedTuple):
    descriptor: Descriptor
    members: Indices
    """The positions of its clips among all."""
    clips: list[Clip]
    classes: Indices
    """The positions of its classes among all."""
    targets: Indices

    @property
    def is_pair(self) -> bool:
        return isinstance(self.descriptor, RelationalPair)


def parts_of(
    read: Sequence[Skeletons], targets: Indices, classes: Labels, descriptor: Descriptor
) -> list[Part]:
    """An action is one of two people if most of its examples are scenes. Background serves both."""
    is_scene = np.array([isinstance(each, Scene) for each in read])
    if is_scene.any() and not isinstance(descriptor, Relational):
        raise InputError(
            f"the descriptor '{descriptor.name}' is of one person and takes no scenes; use the "
            "default descriptor, or give it one person's clips"
        )
    for at in np.flatnonzero(is_scene).tolist():
        if fault := fault_in(read[at], at):
            raise fault
    is_idle = targets == background(classes)
    of_two = (2 * np.bincount(targets, is_scene) > np.bincount(targets))[targets] & ~is_idle

    def part(descriptor: Descriptor, members: Indices, clips: list[Clip]) -> Part:
        return Part(descriptor, members, clips, *np.unique(targets[members], return_inverse=True))

    parts = []
    if not (of_two | is_idle).all():
        members = np.flatnonzero(~of_two)
        parts.append(
            part(descriptor, members, [everybody_in(read[at])[0] for at in members.tolist()])
        )
    if of_two.any() and isinstance(descriptor, Relational):
        members = np.flatnonzero((of_two | is_idle) & is_scene)
        pairs = [joined(each) for at in members.tolist() if isinstance(each := read[at], Scene)]
        parts.append(part(RelationalPair(descriptor), members, pairs))
    if alone := [
        read[at].name or f"clip {at}" for at in np.flatnonzero(of_two & ~is_scene).tolist()
    ]:
        warnings.warn(
            f"left out, since they show one person in an action of two: {', '.join(alone)}",
            stacklevel=4,
        )
    return parts


def whole_trial(
    parts: Sequence[Part], trials: Sequence[Trial | None], targets: Indices
) -> Trial | None:
    """For all the clips. One that no part took keeps its own class, without a score."""
    whole = Trial(targets.copy(), *np.full((2, len(targets)), np.nan))
    for part, trial in zip(parts, trials, strict=True):
        if trial is None:
            return None
        for column, own in zip(
            whole, trial._replace(closest=part.classes[trial.closest]), strict=True
        ):
            column[part.members] = own[: len(part.members)]  # Misplaced copies come last.
    return whole
