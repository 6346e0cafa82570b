"""Draws the mannequin as shaded capsules behind a depth buffer."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from anyview.layouts.built_in import FINGERS
from anyview.mannequin.body import SIDES, Points, camera_rotation
from anyview.mannequin.person import Colour, Person

Image = NDArray[np.uint8]
Part = tuple[str, str, float, float, str]

_CAMERA_DISTANCE = 5.0
# The height that the camera aims at, and the metres that it sees.
_WHOLE_BODY, _UPPER_BODY = (1.08, 2.5), (1.3, 1.2)
_LIGHT = (-0.35, -0.45, 0.82)  # image axes: x right, y down, z towards the camera
_WALL, _FLOOR = (222, 224, 226), (176, 168, 156)
_FIXED_COLOURS: dict[str, Colour] = {
    "shoe": (36, 34, 34),
    "eye": (30, 24, 22),
    "lips": (150, 62, 60),
}

# (from, to, radius at each end in metres, material)
_MIDDLE_PARTS = (
    ("spine", "shoulder_centre", 0.090, 0.075, "shirt"),
    ("left_shoulder", "right_shoulder", 0.060, 0.060, "shirt"),
    ("left_hip", "right_hip", 0.092, 0.092, "trousers"),
    ("shoulder_centre", "head", 0.048, 0.045, "skin"),
    ("head", "chin", 0.090, 0.074, "skin"),
    ("hair", "hair", 0.094, 0.094, "hair"),
    ("nose", "nose", 0.015, 0.015, "skin"),
    ("left_mouth", "right_mouth", 0.009, 0.009, "lips"),
)
_SIDE_PARTS = (
    ("waist", "chest", 0.092, 0.102, "shirt"),
    ("shoulder", "elbow", 0.054, 0.043, "shirt"),
    ("elbow", "wrist", 0.040, 0.028, "skin"),
    ("hip", "knee", 0.088, 0.060, "trousers"),
    ("knee", "ankle", 0.060, 0.042, "trousers"),
    ("heel", "toe", 0.043, 0.036, "shoe"),
    ("ear", "ear", 0.019, 0.019, "skin"),
    ("eye", "eye", 0.013, 0.013, "eye"),
    ("brow_inner", "brow_outer", 0.007, 0.007, "hair"),
)
_MITTEN = (
    ("wrist", "hand", 0.028, 0.037, "skin"),
    ("hand", "hand_tip", 0.035, 0.020, "skin"),
    ("wrist", "thumb", 0.020, 0.013, "skin"),
)
# From the wrist to the tip, for the thumb and for each other finger.
_RADII = [(0.022, 0.019, 0.014, 0.011, 0.009), *[(0.022, 0.0125, 0.010, 0.009, 0.008)] * 4]
_HAND = tuple(
    (f"hand_{start}", f"hand_{end}", *radii, "skin")
    for finger, all_radii in zip(FINGERS, _RADII, strict=True)
    for (start, end), radii in zip(pairwise(["wrist", *finger]), pairwise(all_radii), strict=True)
)


def render(
    people: Sequence[tuple[Points, Person]],
    heading: float,
    elevation: float,
    size: tuple[int, int],
    fingers: bool = False,
) -> Iterator[Image]:
    """One RGB image, (height, width, 3), per frame. With `fingers` it shows the upper body."""
    parts = _MIDDLE_PARTS + tuple(
        (f"{side}_{start}", f"{side}_{end}", start_radius, end_radius, material)
        for side in SIDES
        for start, end, start_radius, end_radius, material in (
            _SIDE_PARTS + (_HAND if fingers else _MITTEN)
        )
    )
    in_space = np.hstack([_capsules(*each, parts) for each in people])
    capsules = _project(
        in_space, heading, elevation, size, *(_UPPER_BODY if fingers else _WHOLE_BODY)
    )
    palettes = [_FIXED_COLOURS | person.colours for _, person in people]
    colours = np.array([it[part[-1]] for it in palettes for part in parts], dtype=np.float32)
    backdrop = _backdrop(elevation, size)
    for frame in capsules:
        image = backdrop.copy()
        depth = np.full(image.shape[:2], -np.inf, dtype=np.float32)
        for (start, end), colour in zip(frame.tolist(), colours, strict=True):
            _draw_capsule(image, depth, start, end, colour)
        yield image


def _capsules(points: Points, person: Person, parts: Sequence[Part]) -> NDArray[np.float64]:
    """(frames, parts, two ends, x y z radius), in metres."""
    points = dict(points)
    for side in SIDES:
        hip, shoulder = points[f"{side}_hip"], points[f"{side}_shoulder"]
        points[f"{side}_waist"] = 0.62 * hip + 0.38 * points["spine"]
        points[f"{side}_chest"] = 0.5 * shoulder + 0.2 * points["shoulder_centre"]
        points[f"{side}_chest"] += 0.3 * points["spine"]
    capsules = np.empty((len(points["head"]), len(parts), 2, 4))
    for index, (start, end, start_radius, end_radius, material) in enumerate(parts):
        scale = person.girth if material in ("shirt", "trousers") else person.size
        capsules[:, index, :, :3] = np.stack([points[start], points[end]], axis=1)
        capsules[:, index, :, 3] = scale * start_radius, scale * end_radius
    return capsules


def _project(
    capsules: NDArray[np.float64],
    heading: float,
    elevation: float,
    size: tuple[int, int],
    aim: float,
    visible: float,
) -> NDArray[np.float64]:
    """The same capsules in pixels: column, row, nearness and radius."""
    x, y, z = np.moveaxis(
        (capsules[..., :3] - (0, aim, 0)) @ camera_rotation(heading, elevation).T, -1, 0
    )
    pixels_per_metre = min(size) / visible
    zoom = pixels_per_metre * _CAMERA_DISTANCE / (_CAMERA_DISTANCE - z)
    column, row = size[0] / 2 + x * zoom, size[1] / 2 - y * zoom
    return np.stack([column, row, z * pixels_per_metre, capsules[..., 3] * zoom], axis=-1)


def _backdrop(elevation: float, size: tuple[int, int]) -> Image:
    width, height = size
    rows = np.linspace(0, 1, height)[:, None, None]
    floor_share = np.clip((rows - 0.72 + elevation / 60) * 30, 0, 1)
    column = (np.multiply(_WALL, 1 - floor_share) + np.multiply(_FLOOR, floor_share)).round()
    return np.repeat(column.astype(np.uint8), width, axis=1)


def _draw_capsule(
    image: Image,
    depth: NDArray[np.float32],
    start: list[float],
    end: list[float],
    colour: NDArray[np.float32],
) -> None:
    (x0, y0, z0, r0), (x1, y1, z1, r1) = start, end
    top, bottom = max(int(min(y0 - r0, y1 - r1)), 0), int(max(y0 + r0, y1 + r1)) + 2
    left, right = max(int(min(x0 - r0, x1 - r1)), 0), int(max(x0 + r0, x1 + r1)) + 2
    box = np.s_[top : max(bottom, 0), left : max(right, 0)]
    rows, columns = depth[box].shape
    x = np.arange(left, left + columns, dtype=np.float32) - x0
    y = np.arange(top, top + rows, dtype=np.float32)[:, None] - y0

    # Each pixel shows the sphere at the nearest point of the axis. The nudge towards the camera
    # keeps a limb that points at it from showing its far end on top.
    dx, dy, dz = x1 - x0, y1 - y0, z1 - z0
    towards_camera = r0 * dz * 0.1
    along = ((x * dx + y * dy + towards_camera) / (dx * dx + dy * dy + 1e-3)).clip(0, 1)
    x, y, radius = x - along * dx, y - along * dy, r0 + along * (r1 - r0)
    bulge_squared = radius * radius - x * x - y * y
    bulge = np.sqrt(np.maximum(bulge_squared, 0))
    nearness = z0 + along * dz + bulge
    seen = (bulge_squared > 0) & (nearness > depth[box])
    light = ((x * _LIGHT[0] + y * _LIGHT[1] + bulge * _LIGHT[2]) / radius)[seen]
    depth[box][seen] = nearness[seen]
    image[box][seen] = (0.5 + 0.5 * np.maximum(light, 0))[:, None] * colour
