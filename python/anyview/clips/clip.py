"""One person's skeletons over time."""

from __future__ import annotations

from collections.abc import Iterable
from copy import deepcopy
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from anyview import _core
from anyview._support.arrays import Doubles, Floats, checked_rate, doubles, floats, real_array
from anyview._support.errors import InputError
from anyview._support.limits import MAX_FRAMES
from anyview.clips.angles import joint_angles
from anyview.clips.animation import animated
from anyview.clips.converting import Converter
from anyview.clips.depth import in_space, without_false_depth
from anyview.clips.up import native_up
from anyview.layouts import Layout, get_layout

_ROUNDING = 1e-6  # seconds
_Array = TypeVar("_Array", Floats, Doubles)


class Clip:
    """One person's skeletons over time. It keeps its own copy of them, which cannot be changed.

    Args:
        joints: Shape (frames, joints, 3) in any unit, or (frames, joints, 2) with x right and y
            down. NaN marks a missing joint. So do zeros, except for a root that is always there.
            A third column that is no depth gives a 2D clip, and a confidence is kept as such.
        layout: A `Layout`, or the name of a built-in one.
        fps: The frame rate. Give either this or `times`.
        times: Seconds, one per frame, in order. Of frames that share a time, the first counts.
        confidence: Shape (frames, joints), from 0 to 1.
        up: The axis that points against gravity, if only roughly: "x", "y", "z", "-x", "-y" or
            "-z". None if it is not known, which in 2D means "-y".
        sparse: Confirms `times` that are mostly a second or more apart. Otherwise they are
            refused, since they look like milliseconds.
        name: What messages call the clip.
        pose_source: The `estimate_pose` options that made the skeletons, which a model remembers.

    >>> clip = Clip(np.ones((30, 20, 3)), layout="kinect20", fps=15)
    >>> len(clip[:10]), float(clip.times[15])
    (10, 1.0)
    """

    __slots__ = (
        "_confidence",
        "_gaps",
        "_joints",
        "_layout",
        "_native",
        "_times",
        "_up",
        "name",
        "pose_source",
    )

    def __init__(
        self,
        joints: ArrayLike,
        layout: Layout | str,
        fps: float | None = None,
        *,
        times: ArrayLike | None = None,
        confidence: ArrayLike | None = None,
        up: str | None = None,
        sparse: bool = False,
        name: str | None = None,
        pose_source: dict[str, Any] | None = None,
    ) -> None:
        self.name = name
        self.pose_source = deepcopy(pose_source)
        try:
            layout = get_layout(layout)
            points = _joints(joints, layout)
            seconds = _times(fps, times, len(points))
            trust = as_confidence(confidence, points.shape[:2])
            trust = None if trust is None else trust.copy()
            points, trust, up = without_false_depth(points, trust, layout, up)
            self._hold(points, layout, seconds, trust, up, sparse or fps is not None)
        except InputError as error:
            raise InputError(f"{name or 'clip'}: {error}") from None

    def _hold(
        self,
        joints: Floats,
        layout: Layout,
        times: Doubles,
        confidence: Floats | None,
        up: str | None,
        sparse: bool,
    ) -> None:
        """Takes arrays that nobody else can write to."""
        self._joints = _read_only(floats(joints, "joints"))
        self._times = _read_only(doubles(times, "times"))
        self._confidence = (
            None if confidence is None else _read_only(floats(confidence, "confidence"))
        )
        self._layout, self._up = layout, up
        has_depth = self._joints.shape[2] == 3
        arrays = in_space(self._joints), self._times, self._confidence
        self._gaps: list[Clip] = []  # Those of the excerpt that it was cut by.
        self._native = _core.Clip(*arrays, native_up(up), sparse, has_depth, len(layout.names))

    @property
    def joints(self) -> Floats:
        return self._joints

    @property
    def times(self) -> Doubles:
        return self._times

    @property
    def confidence(self) -> Floats | None:
        return self._confidence

    @property
    def layout(self) -> Layout:
        return self._layout

    @property
    def up(self) -> str | None:
        return self._up

    @property
    def duration(self) -> float:
        """Seconds from the first frame to the last."""
        return float(self._times[-1] - self._times[0])

    def between(self, start: float, end: float) -> Clip:
        """The frames from `start` to `end` seconds, both included, on the clock of `times`."""
        first = np.searchsorted(self._times, start - _ROUNDING)
        stop = np.searchsorted(self._times, end + _ROUNDING, "right")
        if not start <= end or first == stop:
            raise InputError(
                f"{self.name or 'clip'}: no frame lies from {start:.13g} to {end:.13g} s; its "
                f"times run from {self._times[0]:.13g} to {self._times[-1]:.13g} s"
            )
        return self[first:stop]

    def angles(self) -> dict[str, Floats]:
        """Degrees in each frame at "left_knee" and the other knees, hips, elbows and shoulders.

        180 is straight, and for a shoulder overhead. An angle is NaN where a joint is missing.
        """
        return joint_angles(self._native, self._joints, self._times, self._layout)

    def to_layout(self, layout: Layout | str) -> Clip:
        """The same movement in another layout.

        Joints are matched by name. Those that this layout lacks are placed from their
        neighbours, or are missing where it has none. Of a body's two hands, "hand21" gets the one
        that gestures.
        """
        target = get_layout(layout)
        if target == self._layout:
            return self
        converter = Converter(self._layout, target, native_up(self._up))
        joints, confidence = converter(self._joints, self._times, self._confidence)
        clip = self._with(joints, target, self._times, confidence)
        clip._gaps = [gap.to_layout(target) for gap in self._gaps]
        return clip

    def __len__(self) -> int:
        return len(self._joints)

    def __getitem__(self, frames: slice) -> Clip:
        if not isinstance(frames, slice):
            raise TypeError("take part of a clip with a slice; one frame is clip.joints[k]")
        confidence = None if self._confidence is None else self._confidence[frames]
        return self._with(self._joints[frames], self._layout, self._times[frames], confidence)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> np.ndarray[Any, Any]:
        # To NumPy a clip is one object, so that scikit-learn can index a list of them.
        holder = np.empty((), dtype=object)
        holder[()] = self
        return holder

    def __reduce__(self) -> tuple[Any, ...]:
        extras = (self._confidence, self._up, self.name, self.pose_source)
        return _restore, (self._joints, self._layout, self._times, *extras, self._gaps)

    def __repr__(self) -> str:
        name = f"{self.name!r}, " if self.name else ""
        layout = self._layout.name + ", 2D" * (self._joints.shape[2] == 2)
        return f"Clip({name}{len(self)} frames, {self.duration:.2f} s, {layout})"

    def _repr_html_(self) -> str:
        return animated([self], repr(self))

    def _with(
        self, joints: Floats, layout: Layout, times: Doubles, confidence: Floats | None
    ) -> Clip:
        return _restore(joints, layout, times, confidence, self._up, self.name, self.pose_source)


def as_confidence(values: ArrayLike | None, shape: tuple[int, ...]) -> Floats | None:
    if values is None:
        return None
    confidence = real_array(values, "confidence")
    if confidence.shape != shape:
        raise InputError(f"confidence must have shape {shape}, not {confidence.shape}")
    if (confidence < 0).any() or (confidence > 1).any():
        raise InputError("confidence must be from 0 to 1")
    return floats(confidence, "confidence")


def _restore(
    joints: Floats,
    layout: Layout,
    times: Doubles,
    confidence: Floats | None,
    up: str | None,
    name: str | None,
    source: dict[str, Any] | None,
    gaps: Iterable[Clip] = (),
) -> Clip:
    """A clip from the arrays of another, which need no copy."""
    clip = Clip.__new__(Clip)
    clip.name, clip.pose_source = name, source
    try:
        clip._hold(joints, layout, times, confidence, up, sparse=True)
    except InputError as error:
        raise InputError(f"{name or 'clip'}: {error}") from None
    clip._gaps = list(gaps)
    return clip


def _read_only(array: _Array) -> _Array:
    array.setflags(write=False)
    return array


def _joints(values: ArrayLike, layout: Layout) -> Floats:
    joints = real_array(values, "joints")
    count = len(layout.names)
    if joints.shape[1:] not in ((count, 3), (count, 2)):
        expected = f"(frames, {count}, 3) or (frames, {count}, 2)"
        raise InputError(f"{layout.name} joints must have shape {expected}, not {joints.shape}")
    if len(joints) > MAX_FRAMES:
        raise InputError(f"a clip may have at most {MAX_FRAMES:,} frames, not {len(joints):,}")
    converted = floats(joints, "joints")
    return converted.copy() if converted is joints else converted


def _times(fps: float | None, times: ArrayLike | None, frames: int) -> Doubles:
    if times is not None and fps is None:
        seconds = real_array(times, "times")
        if seconds.shape != (frames,):
            raise InputError(f"times must have shape ({frames},), not {seconds.shape}")
        if frames > 1 and seconds[0] == seconds.min() == seconds.max():
            raise InputError("its times are all the same")
        return doubles(seconds, "times").copy()
    if times is not None or fps is None:
        raise InputError("give either fps or times")
    return np.arange(frames, dtype=np.float64) / checked_rate(fps)
