"""From one video to clips."""

from dataclasses import dataclass, replace
from os import fspath
from threading import Event
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from anyview._support.arrays import checked_rate
from anyview._support.cores import usable_cores
from anyview._support.errors import InputError, NoPersonError
from anyview.clips.clip import Clip
from anyview.pose import cache as pose_cache
from anyview.pose.estimators.estimator import Estimator, EstimatorLike, as_estimator
from anyview.pose.estimators.hands import layout_of
from anyview.pose.networks.devices import check_device_name, device_in_use
from anyview.pose.networks.runtime import Runtime
from anyview.pose.stretches import Trajectory, VideoJob
from anyview.video.decoding import Pacer
from anyview.video.sources import Revision, StrPath, is_photo, revision_of


class TrackedPerson(NamedTuple):
    """A clip, and where its joints lie in the upright picture: shape (frames, joints, 2)."""

    clip: Clip
    pixels: NDArray[np.float32]


def estimate_pose(
    path: StrPath,
    max_fps: float | None = 15,
    device: str = "auto",
    cache: bool = True,
    estimator: EstimatorLike = None,
    fps: float | None = None,
    *,
    hands: bool = False,
) -> Clip:
    """The main person's skeletons in a video or a folder of numbered frames, in metres, y up.

    The hips rise and fall as they do in the picture, right above the origin. A photo gives a clip
    of one frame.

    Args:
        path: The video or photo.
        max_fps: At most this many frames a second are estimated; None is every frame.
        device: "auto", "cpu", "cuda" or "cuda:N".
        cache: Whether to read and write the pose cache.
        estimator: An `Estimator`, its settings, or the path of another BlazePose landmark model.
        fps: The rate at which it was filmed, for slow motion or a folder of frames.
        hands: Whether to add the fingers, which gives the layout "blazepose75". A hand that is not
            seen is NaN, and so is the body in a picture that shows only hands.

    Raises:
        NoPersonError: Nobody is in the video.
        InputError: The video cannot be read, or the estimator cannot run.
    """
    extraction = Extraction.of(max_fps, device, cache, estimator, fps, hands)
    return extraction.people(path, main_only=True)[0].clip


def estimate_people(
    path: StrPath,
    max_fps: float | None = 15,
    device: str = "auto",
    cache: bool = True,
    estimator: EstimatorLike = None,
    fps: float | None = None,
    *,
    hands: bool = False,
) -> list[Clip]:
    """A clip for each person, the main one first. The options are those of `estimate_pose`."""
    people = track_people(path, max_fps, device, cache, estimator, fps, hands=hands)
    return [person.clip for person in people]


def track_people(
    path: StrPath,
    max_fps: float | None = 15,
    device: str = "auto",
    cache: bool = True,
    estimator: EstimatorLike = None,
    fps: float | None = None,
    *,
    hands: bool = False,
    main_only: bool = False,
) -> list[TrackedPerson]:
    """As `estimate_people`, or `estimate_pose` with `main_only`, plus positions in the picture."""
    extraction = Extraction.of(max_fps, device, cache, estimator, fps, hands)
    return extraction.people(path, main_only=main_only)


@dataclass(frozen=True)
class Extraction:
    """Checked options, in a form that can travel to another machine."""

    max_fps: float | None
    estimator: Estimator
    runtime: Runtime
    cache: bool
    fps: float | None = None
    hands: bool = False
    cancelled: Event | None = None

    @classmethod
    def of(
        cls,
        max_fps: float | None,
        device: str,
        cache: bool,
        estimator: EstimatorLike,
        fps: float | None = None,
        hands: bool = False,
    ) -> "Extraction":
        Pacer(max_fps)
        check_device_name(device)
        rate = None if max_fps is None else float(max_fps)
        fps = None if fps is None else checked_rate(fps)
        runtime = Runtime(device, usable_cores())
        return cls(rate, as_estimator(estimator), runtime, cache, fps, bool(hands))

    def on_threads(self, threads: int, cancelled: Event | None = None) -> "Extraction":
        return replace(self, runtime=replace(self.runtime, threads=threads), cancelled=cancelled)

    def people(self, path: StrPath, *, main_only: bool) -> list[TrackedPerson]:
        if not isinstance(path, str) and not hasattr(path, "__fspath__"):
            raise InputError(f"a video is given by its path, not as {type(path).__name__}")
        if self.runtime.device != "auto":
            device_in_use(self.runtime.device)  # A warm cache must not hide a missing GPU.
        layout, name = layout_of(self.estimator, self.hands), fspath(path)
        source: dict[str, object] = {
            "max_fps": self.max_fps,
            "estimator": self.estimator.settings(),
        }
        if self.hands:
            source["hands"] = True
        before = revision_of(path)
        if self.cache:
            limit = pose_cache.size_limit()
            entry = pose_cache.entry_for(path, {**source, "fps": self.fps, "main_only": main_only})
            people = pose_cache.load(entry)
            if people is None:
                people = self._track(path, main_only, before)
                pose_cache.store(entry, people, limit)
        else:
            people = self._track(path, main_only, before)
        if not people:
            kind = "photo" if is_photo(path) else "video"
            raise NoPersonError(f"{path}: nobody was found in this {kind}")
        return [
            TrackedPerson(
                Clip(
                    joints,
                    layout,
                    times=times,
                    confidence=sure,
                    up="y",
                    sparse=True,
                    name=name,
                    pose_source=source,
                ),
                pixels,
            )
            for times, joints, sure, pixels in people
        ]

    def _track(self, path: StrPath, main_only: bool, revision: Revision) -> list[Trajectory]:
        job = VideoJob(
            path,
            self.max_fps,
            self.estimator,
            self.runtime,
            main_only,
            self.cancelled,
            self.fps,
            self.hands,
        )
        people = job.track()
        if revision_of(path) != revision:
            raise InputError(f"{path}: it changed while it was read; wait until it is complete")
        return people
