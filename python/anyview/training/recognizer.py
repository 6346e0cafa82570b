"""The scikit-learn classifier."""

import json
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import compress
from typing import TYPE_CHECKING, Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import NotFittedError
from sklearn.utils import check_random_state
from sklearn.utils.metadata_routing import UNUSED

from anyview._support.arrays import Floats, Indices, Labels, real_array
from anyview._support.cores import thread_count
from anyview._support.errors import InputError
from anyview.clips.batches import ClipLike, alike, listed
from anyview.clips.scene import Skeletons
from anyview.pose.inputs import as_skeletons
from anyview.pose.settings import PoseSettings, checked_settings
from anyview.recognition import labels as label_coding
from anyview.recognition.model import Model
from anyview.training import Examples, inner_folds
from anyview.training.cutting import with_pieces
from anyview.training.descriptors import DEFAULT, Descriptor, get_descriptor
from anyview.training.duplicates import takes_of
from anyview.training.folds import group_names
from anyview.training.heads import model_of
from anyview.training.learning import learn
from anyview.training.misplacing import with_misplaced
from anyview.training.parts import Part, parts_of, whole_trial
from anyview.training.threads import blas_threads


class Recognizer(Model, ClassifierMixin, BaseEstimator):
    """Learns actions from labelled clips, scenes, videos or skeleton files.

    Args:
        descriptor: "relational", "ksc" or "larp", or a descriptor object with its own settings.
        n_jobs: Threads; None is every usable core.
        random_state: The seed. The same data and seed give the same model.
        pose: `anyview.pose.PoseSettings` for videos. The model remembers their frame rate and
            estimator; clips whose poses are estimated already decide those two.

    Attributes:
        repetitions_: How many repetitions it found in each training clip; 0 in a lasting signal.
        held_out_predictions_: Each training clip's label according to the inner fold that did
            not train on it, or None if a class has a single clip. `Model` lists the others.
    """

    # scikit-learn takes any argument that is not called X or y for metadata.
    __metadata_request__fit: ClassVar = {"clips": UNUSED, "labels": UNUSED}
    __metadata_request__score: ClassVar = {"clips": UNUSED, "labels": UNUSED}
    __metadata_request__predict: ClassVar = {"clips": UNUSED}
    __metadata_request__predict_proba: ClassVar = {"clips": UNUSED}
    __metadata_request__decision_function: ClassVar = {"clips": UNUSED}

    # An evaluation of whole clips turns this off, since phases do not change their labels.
    _for_streams = True

    repetitions_: Indices
    held_out_predictions_: Labels | None

    def __init__(
        self,
        descriptor: str | Descriptor = DEFAULT,
        n_jobs: int | None = None,
        random_state: int | np.random.RandomState | None = 0,
        pose: PoseSettings | None = None,
    ) -> None:
        self.descriptor = descriptor
        self.n_jobs = n_jobs
        self.random_state = random_state
        self.pose = pose

    def fit(
        self,
        clips: Iterable[ClipLike],
        labels: Iterable[Any],
        groups: ArrayLike | None = None,
        sample_weight: ArrayLike | None = None,
    ) -> Self:
        """Trains on the clips. `groups`, such as person or camera, keeps the inner folds honest.

        `sample_weight` says how much each clip counts beside the others. Zero leaves it out.
        It weighs the labels and their scores, but not the durations and phases that streams go by.
        """
        items = listed(clips)
        classes, targets = label_coding.encode(labels, len(items))
        names = None if groups is None else np.array(group_names(groups, len(items)))
        weights = None if sample_weight is None else _checked_weights(sample_weight, len(items))
        if weights is None or weights.all():
            return self._fit(items, classes, targets, names, weights)
        kept = weights > 0
        own = list(compress(items, kept))
        coded = label_coding.encode(classes[targets[kept]], len(own))
        self._fit(own, *coded, None if names is None else names[kept], weights[kept])
        self.repetitions_ = _merged(kept, self.repetitions_, 1)
        if self.held_out_predictions_ is not None:
            others = self.predict(compress(items, ~kept))
            self.held_out_predictions_ = _merged(kept, self.held_out_predictions_, others)
        return self

    def _fit(
        self,
        items: list[ClipLike],
        classes: Labels,
        targets: Indices,
        names: Labels | None,
        weights: Floats | None,
    ) -> Self:
        descriptor = get_descriptor(self.descriptor)
        threads = thread_count(self.n_jobs)
        seed = int(check_random_state(self.random_state).randint(2**31 - 1))
        label_type = label_coding.to_record(classes)["label_type"]
        known_source = _pose_source([item for item in items if isinstance(item, Skeletons)])
        pose = checked_settings(self.pose).matching(known_source).suiting(descriptor.name)
        read = alike(as_skeletons(items, pose, n_jobs=self.n_jobs))

        parts, heads, trials = parts_of(read, targets, classes, descriptor), [], []
        repetitions = np.ones(len(read), np.intp)
        for part in parts:
            own_classes = classes[part.classes]
            own_groups = None if names is None else names[part.members]
            examples = _examples(part, own_classes, own_groups, threads, seed)
            if weights is not None:
                own_weights = weights[part.members]
                examples = replace(examples, weights=own_weights / own_weights.mean())
            if part.is_pair:
                examples = with_misplaced(examples)
            else:
                examples, repetitions[part.members] = with_pieces(examples)
            with blas_threads(1):
                learned, trial = learn(
                    part.descriptor,
                    examples,
                    label_coding.to_record(own_classes)["labels"],
                    self._for_streams,
                )
            heads.append(learned)
            trials.append(trial)
        source = json.dumps(_pose_source(read), sort_keys=True)
        self._adopt(model_of(*heads, label_type=label_type, pose_source=source))
        self.repetitions_ = repetitions
        self._trial = trial = whole_trial(parts, trials, targets)
        self.held_out_predictions_ = None if trial is None else classes[trial.closest]
        return self

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            if name == "_native":
                raise NotFittedError("this Recognizer is not trained yet; call fit first")
            raise AttributeError(f"'Recognizer' object has no attribute {name!r}")


def _examples(
    part: Part, classes: Labels, groups: ArrayLike | None, threads: int, seed: int
) -> Examples:
    takes = takes_of(part.clips)
    folds = inner_folds(part.targets, groups, seed, takes)
    idle = label_coding.background(classes)
    examples = Examples(part.clips, part.targets, folds, threads, seed, takes, idle)
    if singles := classes[[np.ptp(takes[own]) == 0 for own in examples.members]].tolist():
        warnings.warn(
            f"only one clip of {singles}, or copies of one: without held-out folds, accuracy "
            "cannot be estimated and fixed settings are used; add clips for a better model",
            stacklevel=4,
        )
    return examples


def _checked_weights(given: ArrayLike, count: int) -> Floats:
    weights = real_array(given, "sample_weight").astype(float)
    if weights.shape != (count,):
        raise InputError(f"sample_weight needs one number for each of the {count} clips")
    if not (np.isfinite(weights).all() and weights.min() >= 0 and weights.any()):
        raise InputError("sample_weight must be finite and not negative, and not all zero")
    # Single precision cannot hold much wider ratios.
    return np.asarray(np.where(weights, (weights / weights.max()).clip(1e-6), 0), np.float32)


def _merged(kept: NDArray[np.bool_], own: NDArray[Any], others: ArrayLike) -> NDArray[Any]:
    merged = np.empty(len(kept), own.dtype)
    merged[kept], merged[~kept] = own, others
    return merged


def _pose_source(clips: Sequence[Skeletons]) -> dict[str, Any]:
    """The pose options that the clips share. Their frame rates may differ."""
    sources = [clip.pose_source for clip in clips if clip.pose_source]
    for source in sources:
        if source.get("estimator") != sources[0].get("estimator"):
            raise InputError(
                f"the clips come from different pose estimators ({sources[0]} and {source}), and "
                "a model can remember only one; set clip.pose_source = None on the others"
            )
    # Only scenes have a field of view.
    return {key: value for source in reversed(sources) for key, value in source.items()}
