"""Key poses to smooth angle curves, with the variation between one take and the next."""

import numpy as np
from numpy.typing import NDArray

from anyview.mannequin.actions import BODY_CHANNELS, CHANNELS, FIDGET, REST, Action, Pose
from anyview.mannequin.person import Person, for_all_channels

Array = NDArray[np.float64]

_TREMOR_DEGREES = 1.0


def act(action: Action, person: Person, frames: int, rng: np.random.Generator) -> Array:
    """Departures from the resting pose, (frames, channels); zero at both ends."""
    keys = np.array([_as_row(pose) for pose in ({}, *action.poses, {})])
    keys *= person.reach * rng.uniform(0.93, 1.07, (len(keys), 1))
    keys *= for_all_channels(rng.uniform(0.95, 1.05, (len(keys), len(BODY_CHANNELS))))
    steps = rng.uniform(0.8, 1.2, len(keys) - 1)
    key_times = np.concatenate([[0], np.cumsum(steps)]) / steps.sum()

    position = np.interp(np.linspace(0, 1, frames), key_times, np.arange(len(keys)))
    before = np.minimum(position.astype(int), len(keys) - 2)
    share = ((1 - np.cos(np.pi * (position - before))) / 2)[:, None]
    departures: Array = keys[before] * (1 - share) + keys[before + 1] * share
    return departures


def fidget(frames: int, fps: float, rng: np.random.Generator) -> Array:
    """Idle movement, (frames, channels); zero at both ends."""
    times = np.arange(frames) / fps
    fade = np.clip(np.minimum(times, times[::-1]) / 0.4, 0, 1)[:, None]
    return _as_row(FIDGET) * _drift(times, rng) * fade


def joint_angles(departures: Array, person: Person, fps: float, rng: np.random.Generator) -> Array:
    times = np.arange(len(departures)) / fps
    angles = departures + _as_row(REST) + person.posture + _TREMOR_DEGREES * _drift(times, rng)
    lift = CHANNELS.index("lift")
    angles[:, lift] = departures[:, lift]
    return angles


def _drift(times: Array, rng: np.random.Generator) -> Array:
    """Slow wandering within [-1, 1], different in each channel."""
    hertz = rng.uniform(0.1, 0.6, (2, 1, len(BODY_CHANNELS)))
    phases = rng.uniform(0, 1, hertz.shape)
    return for_all_channels(np.sin(2 * np.pi * (hertz * times[:, None] + phases)).mean(axis=0))


def _as_row(pose: Pose) -> Array:
    return np.array([pose.get(channel, 0.0) for channel in CHANNELS], dtype=np.float64)
