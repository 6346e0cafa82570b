"""Scripted hands and networks that read the script, for testing all but the real networks.

Each pixel of the picture holds its own column and row, so a crop tells where it was taken.
"""

from collections import Counter
from typing import NamedTuple

import numpy as np

from anyview import _core, mannequin
from anyview.layouts import get_layout
from anyview.pose import BlazePose, Region
from anyview.video import Frame

FPS, SIZE, PIXELS_A_METRE = 15, 256, 150
BODY, LEFT, RIGHT = slice(33), slice(33, 54), slice(54, 75)
WRISTS = 15, 16
_PICTURE = np.dstack([*np.indices((SIZE, SIZE))[::-1], np.full((SIZE, SIZE), 200)]).astype("u1")
_LAYOUT = get_layout("blazepose33")
_TWINS = dict(_LAYOUT.pairs) | {right: left for left, right in _LAYOUT.pairs}
_OTHER_SIDE = [_LAYOUT.names.index(_TWINS.get(name, name)) for name in _LAYOUT.names]
_STANDING = mannequin.perform("wave", seed=0).clip(_LAYOUT).joints[0]
_STANDING = _STANDING - _STANDING[[23, 24]].mean(axis=0)


class Glove(NamedTuple):
    """An upright hand with its wrist at a pixel. `reach` scales the fingers' last two bones."""

    x: float
    y: float
    rightness: float
    reach: float = 1
    pixels_a_metre: float = PIXELS_A_METRE
    presence: float = 0.99

    @property
    def joints(self):
        heights = 0.09 + 0.025 * np.array([0, 1, 1 + self.reach, 1 + 2 * self.reach])
        fingers = [(x, y, 0.1 * y) for x in np.linspace(-0.04, 0.04, 5) for y in heights]
        return np.array([(0, 0, 0), *fingers])

    @property
    def pixels(self):
        return self.joints[:, :2] * [1, -1] * self.pixels_a_metre + (self.x, self.y)


class Figure(NamedTuple):
    """A body with its wrists at two pixels. If `flipped`, it is read back to front."""

    left: tuple = (170, 110)
    right: tuple = (86, 110)
    x: float = 128
    pixels_a_metre: float = PIXELS_A_METRE
    flipped: bool = False
    misfit: float | None = None

    @property
    def region(self):
        return Region(self.x, 150, 2 * self.pixels_a_metre)

    def pose(self):
        joints, zoom = _STANDING.copy(), np.array([1, -1]) * self.pixels_a_metre
        for wrist, pixel in zip(WRISTS, (self.left, self.right), strict=True):
            joints[wrist : wrist + 8 : 2, :2] = np.subtract(pixel, self.region[:2]) / zoom
            joints[wrist + 2 : wrist + 8 : 2, 1] += 0.08
        if self.flipped:
            joints = joints[_OTHER_SIDE] * [1, 1, -1]
        return (
            joints,
            np.ones(33),
            joints[:, :2] * zoom + self.region[:2],
            self.region,
            1.0,
            self.misfit,
        )


class Seen(NamedTuple):
    joints: np.ndarray
    confidence: np.ndarray
    pixels: np.ndarray


class Stage:
    """`script` gives the figures and gloves at a time. `calls` counts the crops that are read."""

    def __init__(self, script, sees_palms=True):
        self.script, self.sees_palms, self.calls = script, sees_palms, Counter()
        parts = _LAYOUT.to_record(), BlazePose.filters, True, self._bodies, self._people
        self.estimator = _core.Estimator(*parts)
        self.reader = _core.HandReader(_core.Network(self._palms), _core.Network(self._hands))

    def frames(self, seconds):
        for index in range(round(seconds * FPS)):
            self._cast, picture = self.script(index / FPS), _PICTURE.copy()
            for figure in self._all(Figure):  # A still body is read again when the picture changes.
                for x, y in np.array([figure.left, figure.right], int):
                    picture[y - 8 : y + 8, x - 8 : x + 8, 2] = 0
            yield Frame.from_rgb(picture, index / FPS)

    def live(self, seconds, hands=True):
        """Each person's frames, as they are given at once."""
        tracker = _core.LiveTracker(self.estimator, self.reader if hands else None, 4, FPS)
        people = {}
        for frame in self.frames(seconds):
            for identity, *arrays in tracker.push(frame):
                people.setdefault(identity, []).append(arrays)
        return [Seen(*map(np.array, zip(*it, strict=True))) for it in people.values()]

    def file(self, seconds, hands=True):
        """The same with hindsight. A fresh tracker takes over every two seconds."""
        footage = _core.Footage(self.estimator, self.reader if hands else None, False, 2)
        for frame in self.frames(seconds):
            footage.push(frame)
        return [Seen(*it[1:]) for it in footage.people()]

    def _all(self, kind):
        return [it for it in self._cast if isinstance(it, kind)]

    def _people(self, frame, view):
        return [(it.region, 1.0) for it in self._all(Figure)]

    def _bodies(self, frame, regions):
        self.calls["body"] += len(regions)
        nobody = *Figure().pose()[:4], 0.0, None
        return [
            next((it.pose() for it in self._all(Figure) if it.region.distance(at) < 0.1), nobody)
            for at in map(Region._make, regions)
        ]

    def _hands(self, crops):
        self.calls["hand"] += len(crops)
        return list(map(np.array, zip(*map(self._hand, crops), strict=True)))

    def _hand(self, crop):
        """Reads the glove that is nearest to the crop's centre."""
        to_crop, turn = _mapping(crop)
        gloves = [Glove(999, 999, 0), *self._all(Glove)]
        offsets = [np.linalg.norm(to_crop(it.pixels[9]) - 112) for it in gloves]
        glove = gloves[np.argmin(offsets)]
        landmarks = np.column_stack([to_crop(glove.pixels), np.zeros(21)])
        x, y, z = (glove.joints - glove.joints[9]).T
        metres = np.column_stack([np.column_stack([x, -y]) @ turn, -z])
        return landmarks, glove.presence * (min(offsets) < 110), glove.rightness, metres

    def _palms(self, crops):
        self.calls["palm"] += 1
        to_crop, _ = _mapping(crops[0])
        boxes, logits = np.zeros((2016, 9, 2)), np.full(2016, -9.0)
        for anchor, glove in enumerate(self._all(Glove) if self.sees_palms else ()):
            wrist, knuckle = to_crop(glove.pixels[[0, 9]]) - (4 + anchor // 2 * 8, 4)
            boxes[anchor, :5] = (
                (wrist + knuckle) / 2,
                [wrist[1] - knuckle[1]] * 2,
                *[wrist] * 2,
                knuckle,
            )
            logits[anchor] = 9 if (np.abs(knuckle - 96) < 96).all() else -9
        return [boxes, logits]


def _mapping(crop):
    """The map from the picture's pixels to the crop's, and the turn within it."""
    rows, columns = (np.indices((9, 9)).reshape(2, -1) - 4) * 8 + crop.shape[1] // 2
    seen = np.column_stack([255 * crop[:2, rows, columns].T + 0.5, np.ones(81)])
    affine = np.linalg.lstsq(seen, np.column_stack([columns, rows]) + 0.5)[0]
    turn = affine[:2] / np.linalg.norm(affine[0])
    return lambda pixels: pixels @ affine[:2] + affine[2], turn
