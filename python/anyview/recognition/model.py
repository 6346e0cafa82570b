"""A trained model: everything but `fit`, and no scikit-learn."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from anyview import _core
from anyview._support.arrays import Doubles, Floats, Indices, Labels
from anyview._support.atomic import atomic_path
from anyview._support.cores import thread_count
from anyview._support.errors import InputError
from anyview.clips.batches import ClipLike, in_layout, native_clips
from anyview.clips.clip import Clip
from anyview.clips.scene import Scene, Skeletons, each_pair, main_pair, own_clips
from anyview.layouts import BUILT_IN, Layout, get_layout
from anyview.layouts.layout import RECORD_FIELDS
from anyview.pose.inputs import as_skeletons, each_clip, is_video
from anyview.pose.scenes import placed
from anyview.pose.settings import PoseSettings, checked_settings
from anyview.recognition import labels
from anyview.recognition.answers import STATUSES, Result, Segment
from anyview.recognition.labels import plain
from anyview.recognition.pair_stream import PairStream
from anyview.recognition.skeleton_stream import Stream

if TYPE_CHECKING:
    from anyview.recognition.explanation.explanation import Explanation
    from anyview.recognition.video_stream import VideoStream

__all__ = ["Model", "Result", "load"]

_FAR_LONGER = 3


class Model:
    """A trained model, as `anyview.load` returns it. Many threads may use one at once.

    Attributes:
        classes_: The trained labels, sorted.
        layout_: The layout that it works in. Skeletons of others are converted.
        dimensions_: 2 if it was trained on keypoints without depth, else 3.
        pose_source_: The `estimate_pose` options that it applies to videos, or None.
        durations_: The shortest and the longest typical training clip, in seconds.
        kinds_: For each label, whether a stream takes it to be "counted", "held" or "single".
        n_jobs: Threads for batches; None is every usable core.
        pose: `PoseSettings` whose device and cache serve videos, or None for the defaults.
    """

    n_jobs: int | None = None
    pose: PoseSettings | None = None
    _native: _core.Model

    def recognize(self, clip: ClipLike) -> Result:
        """Labels a clip or a scene. The label is None for a movement that was not trained."""
        native = self._native
        if type(clip) is not Clip or clip._layout is not self.layout_:
            clip = clip if isinstance(clip, Skeletons) else self._read([clip])[0]
            clip = in_layout(clip, self.layout_)
        try:
            if isinstance(clip, Clip):
                status, index, score = native.recognize(clip._native)
            else:
                first, second = main_pair(clip).people
                status, index, score = native.recognize_scene(first._native, second._native)
        except InputError as error:
            raise type(error)(f"{clip.name or 'clip'}: {error}") from None
        closest = self._labels[index]
        # A named tuple's own constructor would take longer than the rest of this method.
        return tuple.__new__(
            Result, (None if status else closest, score, STATUSES[status], closest)
        )

    def predict(self, clips: Iterable[ClipLike]) -> Labels:
        """The best trained label for each clip."""
        best: Indices = self._margins(clips).argmax(axis=1)
        return self.classes_[best]

    def predict_proba(self, clips: Iterable[ClipLike]) -> Doubles:
        """Clips x classes: each label's share of the scores, so that a row adds up to one.

        As `predict` does, it assumes that every clip shows one of the trained actions.
        """
        read = self._read(clips)
        shares = np.empty((len(read), len(self.classes_)))
        for row, clip in zip(shares, read, strict=True):
            closest, scores = self._scores(clip)
            row[:] = scores.astype(float) + 1e-30
            row[closest] *= 1 + 1e-6  # It wins a toss-up.
        return np.asarray(shares / shares.sum(axis=1, keepdims=True))

    def explain(self, clip: ClipLike, label: Any = None) -> Explanation:
        """Why `recognize` and `segment` answer as they do, for `label` or else the closest."""
        from anyview.recognition.explanation.explanation import Explanation
        from anyview.recognition.explanation.recording import Recording

        judge = self._snapshot()  # Some of it is worked out on demand.
        return Explanation(judge, Recording.read(clip, judge), label)

    def decision_function(self, clips: Iterable[ClipLike]) -> Floats:
        """The SVM's raw margins, clips x classes. Two classes give one: the second's lead.

        A label that is for another number of people gets -1e9.
        """
        margins = self._margins(clips)
        return (margins[:, 1] - margins[:, 0]) / np.float32(2) if margins.shape[1] == 2 else margins

    def score(
        self, clips: Iterable[ClipLike], labels: ArrayLike, sample_weight: ArrayLike | None = None
    ) -> float:
        """The share of clips that `predict` gets right."""
        predicted, expected = self.predict(clips), np.asarray(labels, dtype=object)
        if expected.shape != predicted.shape or not len(predicted):
            raise InputError(f"there are {len(predicted)} clips but {expected.size} labels")
        weights = None if sample_weight is None else np.asarray(sample_weight, float)
        right = [plain(a) == plain(b) for a, b in zip(predicted, expected, strict=True)]
        return float(np.average(right, weights=weights))

    def segment(
        self, recording: ClipLike, *, device: str | None = None, cache: bool | None = None
    ) -> list[Segment]:
        """Every action in a long recording, in order of time. Up to eight people are followed."""
        pose = self._pose().but(device=device, cache=cache)
        return self._segment_people(*self._people(recording, pose))

    def _segment_people(
        self, people: Sequence[Clip], together: Sequence[Clip], threshold: float | None = None
    ) -> list[Segment]:
        native = self._native if threshold is None else self._native.with_threshold(threshold)
        found: list[Segment] = []
        for person, clip in enumerate(people if native.knows(1) else ()):
            with native_clips([clip], self.layout_) as (taken,):
                found += self._segments(_core.segment(native, taken), person, None)
        for person, partner, pair in each_pair(together):
            with native_clips(pair, self.layout_) as both:
                found += self._segments(_core.segment_scene(native, *both), person, partner)
        return sorted(found, key=lambda it: (it.start, it.end))

    def stream(
        self,
        layout: Layout | str | None = None,
        *,
        up: str | None = None,
        people: int | None = None,
    ) -> Stream:
        """A recogniser for one person's skeletons as they arrive, or for those of two `people`.

        `layout` is theirs, where it is not the model's and the number of joints does not tell.
        `up` is as for a `Clip`. `people` is one by default, unless every action is between two.
        """
        if people not in (None, 1, 2):
            raise InputError(f"a stream follows 1 or 2 people, not {people!r}")
        source = None if layout is None else get_layout(layout)
        kind = PairStream if people == 2 or not (people or self._native.knows(1)) else Stream
        return kind(self._native, self._labels, self.layout_, source, up)

    def video_stream(self, *, max_people: int = 4, device: str | None = None) -> VideoStream:
        """A recogniser for RGB frames, which follows each person by themselves."""
        from anyview.recognition.video_stream import VideoStream

        pose = self._pose().but(device=device)
        return VideoStream(self._native, self._labels, pose, max_people, self.n_jobs)

    @property
    def threshold_(self) -> float:
        """`recognize` answers None below this score. It can be set, and is saved."""
        return self._native.threshold

    @threshold_.setter
    def threshold_(self, threshold: float) -> None:
        self._native = self._native.with_threshold(threshold)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes one file. A failure leaves any earlier file as it was."""
        contents = self._native.to_bytes()
        with atomic_path(path) as temporary:
            temporary.write_bytes(contents)

    def __getstate__(self) -> dict[str, Any]:
        state = dict(vars(self))
        if "_native" in state:
            state["_native"] = self._native.to_bytes()
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if "_native" in state:
            self._adopt(_core.Model.from_bytes(state["_native"]))

    def _adopt(self, native: _core.Model) -> None:
        layout = Layout.from_record({field: native.texts(field) for field in RECORD_FIELDS})
        (label_type,), (pose_source,) = native.texts("label_type"), native.texts("pose_source")
        known = filter(native.knows, (1, 2))
        durations = [seconds for people in known for seconds in native.floats(people, "durations")]
        in_order = labels.from_texts(native.labels, label_type)
        self.classes_ = np.unique(in_order) if native.knows(2) else in_order
        # Clips share the built-in object, which makes the check on each call an identity test.
        self.layout_ = BUILT_IN[layout.name] if BUILT_IN.get(layout.name) == layout else layout
        self.pose_source_: dict[str, Any] | None = dict(json.loads(pose_source)) or None
        self._needs_hands = _core.has_fingers(layout.to_record())
        self.dimensions_ = native.dimensions
        self.durations_ = (min(durations), max(durations))
        self._labels = in_order.tolist()
        self.kinds_ = dict(zip(self._labels, native.kinds, strict=True))
        self._native = native

    def _snapshot(self) -> Model:
        """A plain model that answers as this one does now, whatever becomes of either."""
        model = Model()
        vars(model).update(vars(self), _native=self._native)
        return model

    def _pose(self) -> PoseSettings:
        pairs = self._native.knows(2)  # First, since an untrained model says so here.
        pose = checked_settings(self.pose).matching(self.pose_source_)
        return pose.but(pairs=pairs, hands=self._needs_hands)

    def _read(self, clips: Iterable[ClipLike]) -> list[Skeletons]:
        return as_skeletons(clips, self._pose(), n_jobs=self.n_jobs, layout=self.layout_)

    def _people(
        self, recording: ClipLike, pose: PoseSettings
    ) -> tuple[Sequence[Clip], Sequence[Clip]]:
        """Everybody by themselves, and in one space if the model has a use for that."""
        if isinstance(recording, str | os.PathLike) and is_video(recording):
            extraction = pose.extraction().on_threads(thread_count(self.n_jobs))
            people = extraction.people(recording, main_only=False)
            return [it.clip for it in people], placed(
                people, pose.field_of_view
            ) if pose.pairs else ()
        (read,) = each_clip([recording], pose, n_jobs=self.n_jobs, layout=self.layout_)
        if isinstance(read, InputError):
            raise read
        try:
            self._native.require_usable(len(own_clips(read)))
        except InputError as error:
            raise InputError(f"{read.name or 'clip'}: {error}") from None
        return own_clips(read), own_clips(read) if pose.pairs else ()

    def _segments(
        self, spans: list[tuple[Any, ...]], person: int, partner: int | None
    ) -> Iterator[Segment]:
        for start, end, index, score, turn, extent in spans:
            yield Segment(start, end, self._labels[index], score, person, partner, turn, extent)

    def _margins(self, clips: Iterable[ClipLike]) -> Floats:
        native, read, threads = self._native, self._read(clips), thread_count(self.n_jobs)
        alone = [each for each in read if isinstance(each, Clip)]
        with native_clips(alone, self.layout_) as batch:
            margins = native.margins(batch, threads)
        if len(alone) < len(read):
            is_scene = np.array([isinstance(each, Scene) for each in read])
            people = [p for it in read if isinstance(it, Scene) for p in main_pair(it).people]
            with native_clips(people, self.layout_) as batch:
                rows = np.vstack([margins, native.scene_margins(batch, threads)])
            margins = rows[np.argsort(np.argsort(is_scene, kind="stable"))]
        return self._by_class(margins)

    def _scores(self, clip: Skeletons) -> tuple[int, Floats]:
        """The closest class, and the score of each."""
        people = (clip,) if isinstance(clip, Clip) else main_pair(clip).people
        with native_clips(people, self.layout_) as batch:
            closest, scores = self._native.scores(batch)
        row = self._by_class(np.array([scores], np.float32))[0]
        return self.classes_.tolist().index(self._labels[closest]), row

    def _by_class(self, values: Floats) -> Floats:
        if not self._native.knows(2):
            return values
        # The core lists the labels of one person before those of two.
        own = [np.array(self._labels) == label for label in self.classes_]
        return np.column_stack([values[:, columns].max(axis=1) for columns in own])

    def _is_long(self, seconds: float, longest: float | None = None) -> bool:
        """Whether so many seconds are a recording, beside the `longest` or the model's clips."""
        return seconds > _FAR_LONGER * (longest or self.durations_[1]) > 0


def load(path: str | os.PathLike[str]) -> Model:
    """Opens a model file. It holds only numbers and text, so loading runs none of it."""
    model = Model()
    try:
        model._adopt(_core.Model.load(path))
    except InputError as error:
        raise InputError(f"{os.fspath(path)}: {error}") from None
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise InputError(f"{os.fspath(path)}: the model file is malformed ({error})") from None
    return model
