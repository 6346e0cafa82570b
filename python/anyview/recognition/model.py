"""A trained model: everything but `fit`, and no scikit-learn."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from anyview import _core
from anyview._support.arrays import Floats, Indices, Labels
from anyview._support.atomic import atomic_path
from anyview._support.cores import thread_count
from anyview._support.errors import InputError
from anyview.clips.batches import ClipLike, in_layout, native_clips
from anyview.clips.clip import Clip
from anyview.layouts import BUILT_IN, Layout, get_layout
from anyview.layouts.layout import RECORD_FIELDS
from anyview.pose.inputs import as_clips, each_clip, is_video
from anyview.pose.settings import PoseSettings, checked_settings
from anyview.recognition import labels
from anyview.recognition.answers import STATUSES, Result, Segment
from anyview.recognition.labels import plain
from anyview.recognition.skeleton_stream import Stream

if TYPE_CHECKING:
    from anyview.recognition.video_stream import VideoStream

__all__ = ["Model", "Result", "load"]


class Model:
    """A trained model, as `anyview.load` returns it. Many threads may use one at once.

    Attributes:
        classes_: The trained labels, sorted.
        layout_: The layout that it works in. Skeletons of others are converted.
        dimensions_: 2 if it was trained on keypoints without depth, else 3.
        pose_source_: The `estimate_pose` options that it applies to videos, or None.
        durations_: The shortest and the longest typical training clip, in seconds.
        n_jobs: Threads for batches; None is every usable core.
        pose: `PoseSettings` whose device and cache serve videos, or None for the defaults.
    """

    n_jobs: int | None = None
    pose: PoseSettings | None = None
    _native: _core.Model

    def recognize(self, clip: ClipLike) -> Result:
        """Labels one clip, or answers None for a movement that is none of the trained ones."""
        native = self._native
        if type(clip) is not Clip or clip._layout is not self.layout_:
            clip = in_layout(self._read([clip])[0], self.layout_)
        try:
            status, index, score = native.recognize(clip._native)
        except InputError as error:
            raise type(error)(f"{clip.name or 'clip'}: {error}") from None
        closest = self._labels[index]
        return Result(None if status else closest, score, STATUSES[status], closest)

    def predict(self, clips: Iterable[ClipLike]) -> Labels:
        """The best trained label for each clip."""
        best: Indices = self._margins(clips).argmax(axis=1)
        return self.classes_[best]

    def decision_function(self, clips: Iterable[ClipLike]) -> Floats:
        """The SVM's raw margins, clips x classes. Two classes give one: the second's lead."""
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
        """Every action in a long recording, in order of time. In a video, everyone is followed."""
        native, found = self._native, []
        for person, clip in enumerate(
            self._people(recording, self._pose().but(device=device, cache=cache))
        ):
            with native_clips([clip], self.layout_) as (taken,):
                found += [
                    Segment(start, end, self._labels[index], score, person)
                    for start, end, index, score in _core.segment(native, taken)
                ]
        return sorted(found)

    def stream(self, layout: Layout | str | None = None, *, up: str | None = None) -> Stream:
        """A recogniser for one person's skeletons, as they arrive.

        `layout` is theirs, where it is not the model's and the number of joints does not tell.
        `up` is as for a `Clip`.
        """
        source = None if layout is None else get_layout(layout)
        return Stream(self._native, self._labels, self.layout_, source, up)

    def video_stream(self, *, max_people: int = 4, device: str | None = None) -> VideoStream:
        """A recogniser for RGB frames, which follows each person by themselves."""
        from anyview.pose import LiveTracker
        from anyview.recognition.video_stream import VideoStream

        pose = self._pose().but(device=device)
        tracker = LiveTracker(
            pose.device, pose.estimator, max_people, self.n_jobs, max_fps=pose.max_fps
        )
        return VideoStream(tracker, partial(self.stream, up="y"))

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
        shortest, longest = native.floats("durations")
        self.classes_ = labels.from_texts(native.texts("labels"), label_type)
        # Clips share the built-in object, which makes the check on each call an identity test.
        self.layout_ = BUILT_IN[layout.name] if BUILT_IN.get(layout.name) == layout else layout
        self.pose_source_: dict[str, Any] | None = dict(json.loads(pose_source)) or None
        self.dimensions_ = native.dimensions
        self.durations_ = (shortest, longest)
        self._labels = self.classes_.tolist()
        self._native = native

    def _pose(self) -> PoseSettings:
        return checked_settings(self.pose).matching(self.pose_source_)

    def _read(self, clips: Iterable[ClipLike]) -> list[Clip]:
        return as_clips(clips, self._pose(), n_jobs=self.n_jobs, layout=self.layout_)

    def _people(self, recording: ClipLike, pose: PoseSettings) -> list[Clip]:
        if isinstance(recording, str | os.PathLike) and is_video(recording):
            from anyview.pose.estimate import Extraction

            extraction = Extraction.of(**vars(pose)).on_threads(thread_count(self.n_jobs))
            return [person.clip for person in extraction.people(recording, main_only=False)]
        (clip,) = each_clip([recording], pose, n_jobs=self.n_jobs, layout=self.layout_)
        if isinstance(clip, InputError):
            raise clip
        return [clip]

    def _margins(self, clips: Iterable[ClipLike]) -> Floats:
        native = self._native
        with native_clips(self._read(clips), self.layout_) as batch:
            return native.margins(batch, thread_count(self.n_jobs))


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
