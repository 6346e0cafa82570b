"""Who performs: build, habits and clothes, all drawn from one seed."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from anyview.mannequin.actions import BODY_CHANNELS, CHANNELS

# Metres, for a person of 1.72 m. Widths are measured from the middle of the body.
_BONES = {
    "trunk": 0.50,
    "neck": 0.19,
    "shoulder_width": 0.175,
    "upper_arm": 0.29,
    "forearm": 0.25,
    "hip_width": 0.095,
    "thigh": 0.43,
    "shin": 0.41,
}
_SKINS = ((236, 188, 160), (214, 160, 122), (176, 122, 88), (140, 94, 66))
_HAIRS = ((40, 30, 25), (92, 60, 34), (150, 112, 60))
_SHIRTS = ((200, 55, 50), (45, 110, 190), (50, 150, 90), (225, 165, 40), (135, 80, 170))
_TROUSERS = ((50, 65, 110), (60, 60, 66), (100, 80, 60))

Colour = tuple[int, int, int]


@dataclass(frozen=True)
class Person:
    size: float
    girth: float
    bones: dict[str, float]
    pace: float
    reach: NDArray[np.float64]  # per channel: how fully this person makes a movement
    posture: NDArray[np.float64]  # per channel: degrees added to every pose
    colours: dict[str, Colour]


def for_all_channels(draws: NDArray[np.float64]) -> NDArray[np.float64]:
    """The hands reuse the body's draws, so that a seed gives the body that stored models know."""
    return draws.take(range(len(CHANNELS)), axis=-1, mode="wrap")


def draw_person(seed: int) -> Person:
    rng = np.random.default_rng([0, seed])
    size = rng.uniform(0.9, 1.08)
    wardrobe = {"skin": _SKINS, "hair": _HAIRS, "shirt": _SHIRTS, "trousers": _TROUSERS}
    return Person(
        size=size,
        girth=size * rng.uniform(0.9, 1.15),
        bones={name: size * metres * rng.uniform(0.95, 1.05) for name, metres in _BONES.items()},
        pace=rng.uniform(0.85, 1.2),
        reach=rng.uniform(0.88, 1.08)
        * for_all_channels(rng.uniform(0.93, 1.07, len(BODY_CHANNELS))),
        posture=for_all_channels(rng.normal(0, 1.2, len(BODY_CHANNELS))),
        colours={part: options[rng.integers(len(options))] for part, options in wardrobe.items()},
    )
