"""The relational descriptor's random units."""

from collections.abc import Sequence

import numpy as np

from anyview import _core
from anyview._support.arrays import Floats
from anyview.clips.clip import Clip
from anyview.training.channels import Channels
from anyview.training.descriptors.base import describe
from anyview.training.state import State

# As in the core: a group of units reads the same channels, and two groups are pooled together.
_GROUP_UNITS, _GROUP_INPUTS = 8, 6
PAIR_UNITS, PAIR_FEATURES = 16, 80
MAX_UNITS = 65536

# A family of channels that barely varies, such as the changes of distance, is not magnified.
_MIN_SPREAD = 0.3


def measure(state: State, clips: Sequence[Clip], threads: int) -> tuple[Floats, Floats]:
    """The clips' paces, and the channels of each image of each clip, by step."""
    rows = describe(state, clips, threads, _core.Descriptor.of_channels)
    images = len(rows) * state["channels.images"][0]
    return rows[:, : _core.PACES], rows[:, _core.PACES :].reshape(images, -1, _core.STEPS)


def draw_units(
    units: int, channels: Channels, values: Floats, random: np.random.Generator
) -> State:
    """Random units, with the standardisation of the channels' `values` folded into them."""
    means = values.mean(axis=0).mean(axis=1, dtype=np.float64)
    variances = np.square(values).mean(axis=0).mean(axis=1, dtype=np.float64) - means**2
    # One spread for a whole family, so that a joint which only jitters stays quiet.
    shared = np.bincount(channels.families, variances) / np.bincount(channels.families)
    spreads = np.sqrt(shared.clip(_MIN_SPREAD**2))[channels.families]

    groups = units // _GROUP_UNITS
    # The first to arrive in an exponential race are a weighted draw without replacement.
    arrivals = random.exponential(size=(groups, len(means))) / channels.odds
    inputs = arrivals.argsort(axis=1)[:, :_GROUP_INPUTS]
    weights = random.normal(size=(groups, _GROUP_INPUTS, _GROUP_UNITS))
    weights /= np.linalg.norm(weights, axis=1, keepdims=True) * spreads[inputs, None]
    # Most units are off at the mean pose, and so respond to something in particular.
    bias = random.normal(-0.6, 0.6, (groups, 1, _GROUP_UNITS)) - means[inputs][:, None] @ weights
    return {
        "unit_pairs": units // PAIR_UNITS,
        "unit_inputs": inputs,
        "unit_weights": np.concatenate([weights, bias], axis=1).astype(np.float32),
    }
