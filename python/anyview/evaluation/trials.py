"""The steps that the evaluations of clips and of events share."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from anyview._support.errors import InputError, NoPersonError
from anyview.clips.scene import Skeletons
from anyview.datasets import Dataset
from anyview.datasets.labels import require_an_action
from anyview.evaluation.protocols import Fold, Mask
from anyview.pose.settings import PoseSettings, checked_settings

if TYPE_CHECKING:
    from anyview.training.recognizer import Recognizer

Item = TypeVar("Item")
Progress = Callable[[Iterable[Any], str, int], Iterable[Any]]


def quietly(items: Iterable[Item], _description: str, _total: int) -> Iterable[Item]:
    return items


def or_default(recognizer: "Recognizer | None") -> "Recognizer":
    from anyview.training.recognizer import Recognizer

    return Recognizer() if recognizer is None else recognizer


def descriptor_name(recognizer: "Recognizer") -> str:
    descriptor = recognizer.descriptor
    return descriptor if isinstance(descriptor, str) else type(descriptor).__name__.lower()


def pose_for(recognizer: "Recognizer", device: str | None, cache: bool | None) -> PoseSettings:
    pose = checked_settings(getattr(recognizer, "pose", None)).but(device=device, cache=cache)
    return pose.suiting(descriptor_name(recognizer))


def usable(clips: Sequence[Skeletons | InputError], mask: Mask) -> dict[int, Skeletons]:
    chosen = ((index, clips[index]) for index in np.flatnonzero(mask).tolist())
    return {index: clip for index, clip in chosen if not isinstance(clip, InputError)}


def faults(clips: Sequence[Skeletons | InputError]) -> tuple[list[str], list[str]]:
    """The messages for the clips without a pose, and for those that cannot be read."""
    errors = [clip for clip in clips if isinstance(clip, InputError)]
    return (
        [str(error) for error in errors if isinstance(error, NoPersonError)],
        [str(error) for error in errors if not isinstance(error, NoPersonError)],
    )


def trained_for(
    fold: Fold,
    recognizer: "Recognizer",
    dataset: Dataset,
    clips: Sequence[Skeletons | InputError],
    for_streams: bool,
) -> "Recognizer":
    """A fresh copy of the recognizer, which has seen the fold's training clips and no others."""
    from sklearn.base import clone

    train = usable(clips, fold.train)
    training = Dataset(dataset.name, [dataset.samples[index] for index in train])
    require_an_action(training.labels, f"The usable training set for '{fold.column}'")
    model: Recognizer = clone(recognizer)
    model._for_streams = for_streams
    return model.fit(list(train.values()), training.labels, groups=training.groups)
