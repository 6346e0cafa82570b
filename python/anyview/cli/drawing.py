"""Skeletons, identities and labels, drawn over a video frame."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from matplotlib import get_data_path
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from anyview.layouts import Layout
from anyview.recognition.answers import Update
from anyview.recognition.video_stream import PersonUpdate

_COLOURS = ("#00e5ff", "#ffd60a", "#ff6ec7", "#7cfc6a", "#ff9f40", "#b79cff")
_DOUBTFUL_COLOUR = "#909090"
_DOUBTFUL_BELOW = 0.5
_MAX_LABEL_CHARACTERS = 50


class Figure(NamedTuple):
    identity: int
    pixels: NDArray[np.float32]
    confidence: NDArray[np.float32] | None
    caption: str = ""
    progress: float | None = None


class Captions:
    """Says what each person is doing, and counts how often they have done it."""

    def __init__(self) -> None:
        self._counts: dict[int, Counter[Any]] = {}
        self._latest: dict[int, str] = {}

    def figures(self, updates: Sequence[PersonUpdate]) -> list[Figure]:
        """The people in sight. It must be given every frame's updates."""
        self._counts = {it.person: self._counts.get(it.person, Counter()) for it in updates}
        self._latest = {person: self._latest.get(person, "") for person in self._counts}
        progress: dict[int, float] = {}
        for it in updates:
            for person in self._counts.keys() & {it.person, it.partner}:
                self._latest[person] = self._caption(person, it.update)
                if it.update.progress is not None:
                    progress[person] = it.update.progress
        return [
            Figure(person, pose.pixels, pose.confidence, self._latest[person], progress.get(person))
            for person, _, pose in updates
            if pose is not None
        ]

    def _caption(self, person: int, update: Update) -> str:
        """The last action stays on show between its repetitions."""
        caption, counts = self._latest.get(person, ""), self._counts[person]
        for event in (it for it in update.events if it.kind == "start"):
            counts[event.label] += 1
            name = str(event.label)[:_MAX_LABEL_CHARACTERS]
            caption = f"{name} \N{MULTIPLICATION SIGN}{counts[event.label]}"
        return caption


def draw(rgb: NDArray[np.uint8], figures: Iterable[Figure], layout: Layout) -> NDArray[np.uint8]:
    """A copy of the picture, with each person in their own colour and doubtful bones in grey."""
    image = Image.fromarray(rgb)
    canvas = ImageDraw.Draw(image)
    for figure in figures:
        if np.isfinite(figure.pixels).all(axis=1).any():
            colour = _COLOURS[figure.identity % len(_COLOURS)]
            _draw_skeleton(canvas, figure, layout, colour, max(min(image.size) // 130, 1))
            _draw_caption(canvas, figure, colour, image.size)
    return np.asarray(image)


def _draw_skeleton(
    canvas: ImageDraw.ImageDraw, figure: Figure, layout: Layout, colour: str, width: int
) -> None:
    trust = np.ones(len(figure.pixels)) if figure.confidence is None else figure.confidence
    points = dict(zip(layout.names, np.column_stack([figure.pixels, trust]), strict=True))
    left_hip, right_hip, left_shoulder, right_shoulder = (points[name] for name in layout.torso)
    points.setdefault("hip_centre", (left_hip + right_hip) / 2)
    points.setdefault("shoulder_centre", (left_shoulder + right_shoulder) / 2)
    bones = {"shoulder_centre": "hip_centre"} | dict(layout.parents)
    for side in ("left", "right"):
        if np.isfinite(points.get(f"{side}_hand_wrist", np.nan)).all():
            del bones[f"{side}_index"]  # The body's own guess would cross the fingers.
    for joint, parent in bones.items():
        ends = np.array([points[joint], points[parent]])
        if np.isfinite(ends).all():
            fill = colour if ends[:, 2].min() >= _DOUBTFUL_BELOW else _DOUBTFUL_COLOUR
            thickness = max(width // 2, 1) if "_hand_" in parent else width
            canvas.line(ends[:, :2].ravel().tolist(), fill, thickness)
            canvas.circle(ends[0, :2].tolist(), thickness, "white")


def _draw_caption(
    canvas: ImageDraw.ImageDraw, figure: Figure, colour: str, size: tuple[int, int]
) -> None:
    """Above the person, but inside the picture."""
    text = " ".join(f"#{figure.identity} {figure.caption}".split())
    height = max(min(size) // 20, 9)
    font, margin = _font(height), height // 4
    width = font.getlength(text) + 2 * margin
    centre, top = float(np.nanmedian(figure.pixels[:, 0])), float(np.nanmin(figure.pixels[:, 1]))
    left = max(min(centre - width / 2, size[0] - width), 0)
    top = max(min(top - 3 * height, size[1] - 2 * height), 0)
    canvas.rounded_rectangle((left, top, left + width, top + height + 2 * margin), margin, colour)
    canvas.text((left + margin, top + margin + height / 2), text, "black", font, anchor="lm")
    if figure.progress is not None:
        bar = top + height + 3 * margin
        canvas.rectangle((left, bar, left + width, bar + margin), _DOUBTFUL_COLOUR)
        canvas.rectangle((left, bar, left + width * figure.progress, bar + margin), colour)


@lru_cache(maxsize=8)
def _font(height: int) -> ImageFont.FreeTypeFont:
    """Matplotlib's, because Pillow's own has few letters beyond ASCII."""
    return ImageFont.truetype(Path(get_data_path(), "fonts", "ttf", "DejaVuSans.ttf"), height)
