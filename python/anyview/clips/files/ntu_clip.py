"""NTU RGB+D's ``.skeleton`` text files.

The first line counts the frames. Each frame has a line that counts its bodies, and each body a
line that starts with its identity, a line that counts its joints, and a line per joint that starts
with x, y and z.

They give kinect25 at 30 frames a second, with y up. The main body is the one that moves most, among
those seen at least half as long as any other. A second one must be there for half of its time.
"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from anyview._support.errors import InputError, NoPersonError
from anyview.clips.clip import Clip
from anyview.clips.files.people import Track
from anyview.clips.files.reading import TEXT_ENCODING, reading
from anyview.clips.scene import Scene, Skeletons
from anyview.layouts import Layout

# An empty frame takes two bytes in the file and hundreds in memory. Real files have up to 300.
_MAX_FRAMES = 100_000
_FPS = 30.0
_JOINTS = 25
_NUMBERS_PER_JOINT = 12


def read_ntu(path: Path, _layout: Layout | None, fps: float | None, up: str | None) -> Skeletons:
    """A scene if a second body is there for long, with the one that moves most first."""
    with reading(path), path.open(encoding=TEXT_ENCODING) as file:
        lines = _Lines(file)
        try:
            frame_count, tracks = _read_tracks(lines)
        except UnicodeDecodeError:
            raise
        except ValueError as error:
            raise InputError(f"{path}, line {lines.number}: {error}.") from error
    if not tracks:
        raise NoPersonError(f"{path} holds no body.")

    def clip_of(track: Track) -> Clip:
        joints = np.full((frame_count, _JOINTS, 3), np.nan)
        joints[list(track)] = list(track.values())
        return Clip(joints, "kinect25", fps or _FPS, up=up or "y")

    main = _main_track(tracks)
    others = [it for it in tracks if it is not main and 2 * len(it.keys() & main) >= len(main)]
    return Scene([clip_of(main), clip_of(_main_track(others))]) if others else clip_of(main)


def _main_track(tracks: list[Track]) -> Track:
    """Of those seen at least half as long as any, the one that moves most.

    The clips are cut to their action, so a brief body is furniture that the Kinect mistook.
    """
    longest = max(map(len, tracks))
    return max((track for track in tracks if 2 * len(track) >= longest), key=_variance)


def _variance(track: Track) -> float:
    joints = np.array(list(track.values()))
    lost = ~joints.any(axis=2, keepdims=True) | ~np.isfinite(joints)
    return float(np.nansum(np.ma.masked_array(joints, lost).var(axis=0).filled(0)))


class _Lines:
    def __init__(self, file: Iterator[str]) -> None:
        self._file = file
        self.number = 0

    def words(self, expected: int | None = None) -> list[str]:
        for line in self._file:
            self.number += 1
            if words := line.split():
                if expected not in (None, len(words)):
                    raise ValueError(f"expected {expected} numbers, found {len(words)}")
                return words
        raise ValueError("the file ends before its last frame")

    def count(self, what: str, allowed: range) -> int:
        count = int(self.words(1)[0])
        if count not in allowed:
            raise ValueError(f"{count} {what}, where {allowed[0]} to {allowed[-1]:,} are possible")
        return count


def _read_tracks(lines: _Lines) -> tuple[int, list[Track]]:
    tracks: dict[str, Track] = {}
    frame_count = lines.count("frames", range(_MAX_FRAMES + 1))
    for frame in range(frame_count):
        for _ in range(lines.count("bodies", range(100))):
            identity = lines.words()[0]
            lines.count("joints", range(_JOINTS, _JOINTS + 1))
            joints = [list(map(float, lines.words(_NUMBERS_PER_JOINT)[:3])) for _ in range(_JOINTS)]
            if np.any(joints):
                tracks.setdefault(identity, {})[frame] = np.array(joints)
    return frame_count, list(tracks.values())
