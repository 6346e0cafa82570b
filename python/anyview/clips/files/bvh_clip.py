"""BVH: a rig, and a line of its channels' values for each frame.

The published readers refuse joints with position channels, which Blender writes, or never return
from a file that is cut short. Here, channels may come in any order. The usual `up` is y.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

import numpy as np

from anyview._support.arrays import Doubles
from anyview._support.errors import InputError
from anyview._support.limits import MAX_FRAMES
from anyview.clips.clip import Clip
from anyview.clips.files.clocks import seconds_of_frames
from anyview.clips.files.motion_capture import captured_clip
from anyview.clips.files.reading import TEXT_ENCODING, bounded_lines, reading
from anyview.layouts import Layout
from anyview.layouts.matching import Match

MAX_HEADER_LINES = 20_000
_FRAMES_PER_BLOCK = 4096
_CHANNEL = re.compile("[xyz](position|rotation|scale)")
_MOTION = re.compile(r"motion\s+frames\s*:\s*(\d{1,18})\s+frame\s+time\s*:\s*(\S+)", re.IGNORECASE)


@dataclass
class _Joint:
    name: str
    parent: int
    offset: list[float] = field(default_factory=lambda: [0, 0, 0])
    channels: dict[str, int] = field(default_factory=dict)
    """Each one's place in a frame's line."""


def read_bvh(path: Path, layout: Layout | None, fps: float | None, up: str | None) -> Clip:
    with reading(path), path.open(encoding=TEXT_ENCODING) as file:
        lines = filter(str.strip, bounded_lines(file, path))
        try:
            rig, frames, frame_time = _read_header(lines)
            match = Match([joint.name for joint in rig], layout, [joint.parent for joint in rig])
            points = np.concatenate(list(_read_points(lines, frames, rig, match.used)))
        except (InputError, UnicodeDecodeError):
            raise
        except ValueError as error:
            raise InputError(f"{path} is not a valid BVH file: {error}.") from error
    times = seconds_of_frames(np.arange(len(points), dtype=float), _rate(frame_time) or fps)
    return captured_clip(match, points, times, up, "y")


def _rate(frame_time: float) -> float | None:
    """Writers cut 1/30 off after a few digits."""
    if not 1e-6 < frame_time < 1e6:
        return None
    rate = 1 / frame_time
    return round(rate) if abs(round(rate) - rate) < 1e-4 * rate else rate


def _read_header(lines: Iterator[str]) -> tuple[list[_Joint], int, float]:
    header = []
    for line in islice(lines, MAX_HEADER_LINES):
        header.append(line)
        if line.lower().split()[0] == "frame":
            break
    motion = _MOTION.search("".join(header[-3:]))
    if motion is None:
        raise ValueError(f"its first {MAX_HEADER_LINES:,} lines lack MOTION, Frames or Frame Time")
    if not 0 < int(motion[1]) <= MAX_FRAMES:
        raise ValueError(f"it has {int(motion[1]):,} frames, where 1 to {MAX_FRAMES:,} may be")
    statements = re.split(r"([{}])|\n", "".join(header))
    return _read_rig(filter(None, statements)), int(motion[1]), float(motion[2].replace(",", "."))


def _read_rig(statements: Iterator[str]) -> list[_Joint]:
    rig: list[_Joint] = []
    current, width = -1, 0
    for statement in filter(str.strip, statements):
        keyword, *words = statement.split()
        keyword = keyword.lower()
        if keyword == "root" or (keyword in ("joint", "end") and current >= 0):
            name = f"{rig[current].name} End" if keyword == "end" else " ".join(words)
            rig.append(_Joint(name[:200], current))
            current = len(rig) - 1
        elif current < 0:
            if keyword in ("joint", "end", "offset", "channels", "}"):
                raise ValueError(f"'{statement.strip()[:40]}' is outside the ROOT's braces")
        elif keyword == "}":
            current = rig[current].parent
        elif keyword == "offset" and len(words) == 3:
            rig[current].offset = [float(word.replace(",", ".")) for word in words]
        elif keyword == "channels" and all(_CHANNEL.fullmatch(it.lower()) for it in words[1:]):
            rig[current].channels = {it.lower(): at for at, it in enumerate(words[1:], width)}
            width += len(words[1:])
        elif keyword != "{":
            raise ValueError(f"'{statement.strip()[:40]}' is not understood, or a brace is missing")
    if not width:
        raise ValueError("it has no ROOT with CHANNELS")
    return rig


def _read_points(
    lines: Iterator[str], frames: int, rig: list[_Joint], wanted: list[int]
) -> Iterator[Doubles]:
    width = 1 + max(place for joint in rig for place in joint.channels.values())
    count = 0
    while block := [line.replace(",", ".") for line in islice(lines, _FRAMES_PER_BLOCK)]:
        values = np.loadtxt(block, ndmin=2, comments=None)
        count += len(values)
        if values.shape[1] != width:
            raise ValueError(f"a frame has {values.shape[1]} values for {width} channels")
        if count > MAX_FRAMES:
            raise ValueError(f"it has more than {MAX_FRAMES:,} frames, which is the limit")
        yield _positions(values, rig, wanted)
    # Some writers count one frame too many.
    if count < max(frames - 1, 1):
        raise ValueError(f"it ends after {count:,} of its {frames:,} frames")


def _positions(values: Doubles, rig: list[_Joint], wanted: list[int]) -> Doubles:
    """Forward kinematics, for the wanted joints and those that they hang from."""
    needed = set(wanted)
    for index in reversed(range(len(rig))):
        if index in needed:
            needed.add(rig[index].parent)
    poses = {-1: (np.zeros((len(values), 3)), np.tile(np.eye(3), (len(values), 1, 1)))}
    for index in sorted(needed - {-1}):
        joint = rig[index]
        origin, axes = poses[joint.parent]
        offset, turned = np.tile(np.array(joint.offset, float), (len(values), 1)), axes.copy()
        for channel, place in joint.channels.items():
            axis = "xyz".index(channel[0])
            if channel.endswith("position"):
                offset[:, axis] = values[:, place]
            elif channel.endswith("rotation"):
                _turn(turned, axis, np.radians(values[:, place, None]))
        poses[index] = origin + np.einsum("fij,fj->fi", axes, offset), turned
    return np.stack([poses[index][0] for index in wanted], axis=1)


def _turn(axes: Doubles, about: int, angles: Doubles) -> None:
    first, second = axes[..., (about + 1) % 3], axes[..., (about + 2) % 3]
    cos, sin = np.cos(angles), np.sin(angles)
    first[:], second[:] = cos * first + sin * second, cos * second - sin * first
