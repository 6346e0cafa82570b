"""The steps that the evaluations of clips and of events share."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Protocol, TypeGuard, TypeVar

import numpy as np

from anyview._support.errors import InputError, NoPersonError
from anyview.clips.scene import Skeletons
from anyview.datasets import Dataset
from anyview.datasets.labels import require_an_action
from anyview.evaluation.protocols import Fold, Mask
from anyview.layouts import Layout
from anyview.pose.settings import PoseSettings, checked_settings
from anyview.recognition.model import Model

Item = TypeVar("Item")
Progress = Callable[[Iterable[Any], str, int], Iterable[Any]]


class Classifier(Protocol):
    """A saved `Model`, or a scikit-learn classifier of clips, which also has `fit`."""

    def predict(self, clips: Any, /) -> Any: ...


def quietly(items: Iterable[Item], _description: str, _total: int) -> Iterable[Item]:
    return items


def or_default(recognizer: Classifier | None) -> Classifier:
    if recognizer is None:
        from anyview.training.recognizer import Recognizer

        return Recognizer()
    if isinstance(recognizer, type) or not (
        is_saved(recognizer) or (hasattr(recognizer, "fit") and hasattr(recognizer, "predict"))
    ):
        raise InputError(
            "Give a model from anyview.load, or a classifier of clips with fit and predict, such "
            f"as anyview.Recognizer(). {recognizer!r} is neither."
        )
    return recognizer


def is_saved(recognizer: Classifier) -> TypeGuard[Model]:
    """Whether it is tested as it is, since it cannot be trained."""
    return isinstance(recognizer, Model) and not hasattr(recognizer, "fit")


def method_name(recognizer: Classifier) -> str:
    if is_saved(recognizer):
        return "model"
    if steps := getattr(recognizer, "steps", None):
        return "+".join(name for name, _ in steps)
    method = getattr(recognizer, "descriptor", recognizer)
    return method if isinstance(method, str) else type(method).__name__.lower()


def pose_for(recognizer: Classifier, device: str | None, cache: bool | None) -> PoseSettings:
    if is_saved(recognizer):
        return recognizer._pose().but(device=device, cache=cache)
    # A pipeline or a search may hold a Recognizer, which knows what it wants.
    parts = [recognizer, *getattr(recognizer, "get_params", dict)().values()]
    inner = next((it for it in parts if isinstance(it, Model)), None)
    pose = inner.pose if inner else getattr(recognizer, "pose", None)
    pose = checked_settings(pose).but(device=device, cache=cache)
    return pose.suiting(method_name(inner)) if inner else pose.but(pairs=bool(pose.pairs))


def jobs_of(recognizer: Classifier) -> int | None:
    return recognizer.n_jobs if isinstance(recognizer, Model) else None


def layout_of(recognizer: Classifier) -> Layout | None:
    """A saved model's, which a CSV file may need in order to be read."""
    return recognizer.layout_ if is_saved(recognizer) else None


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
    recognizer: Classifier,
    dataset: Dataset,
    clips: Sequence[Skeletons | InputError],
    for_streams: bool,
) -> Any:
    """A fresh copy that has seen the fold's training clips and no others, or the saved model."""
    if is_saved(recognizer):
        return recognizer._snapshot()
    from sklearn.base import clone
    from sklearn.utils.metadata_routing import get_routing_for_object
    from sklearn.utils.validation import has_fit_parameter

    train = usable(clips, fold.train)
    training = Dataset(dataset.name, [dataset.samples[index] for index in train])
    require_an_action(training.labels, f"The usable training set for '{fold.column}'")
    model = clone(recognizer, safe=False)
    if isinstance(model, Model):
        vars(model)["_for_streams"] = for_streams
    splitter = get_routing_for_object(getattr(model, "cv", None))
    takes_groups = has_fit_parameter(model, "groups") or splitter.consumes("split", ["groups"])
    options = {"groups": training.groups} if takes_groups else {}
    model.fit(list(train.values()), training.labels, **options)
    return model
