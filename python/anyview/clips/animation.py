"""Clips and scenes as notebooks show them: an SVG picture that plays, with no script."""

from collections.abc import Sequence
from itertools import cycle
from typing import Protocol

import numpy as np

from anyview._support.arrays import Doubles, Floats
from anyview._support.tables import Picture, html_of
from anyview.clips.depth import in_space
from anyview.clips.drawing import side_view
from anyview.layouts import Layout

_COLOURS = ("#2b7bd6", "#e8702a", "#2ca05a", "#b05fd3")
_HEIGHT = 200
# Every frame is stored in the notebook.
_MAX_SECONDS, _FPS = 15, 15


class _Person(Protocol):
    @property
    def joints(self) -> Floats: ...
    @property
    def times(self) -> Doubles: ...
    @property
    def layout(self) -> Layout: ...
    @property
    def up(self) -> str | None: ...


def animated(people: Sequence[_Person], caption: str) -> str:
    """HTML for people who share their times. A bone is left out while an end of it is missing."""
    times, layout = people[0].times - people[0].times[0], people[0].layout
    ticks = np.arange(0, min(times[-1], _MAX_SECONDS) + 1 / _FPS, 1 / _FPS)
    shown = np.searchsorted(times, ticks + 0.5 / _FPS) - 1
    body = layout._body
    bodies = np.stack([body.select(body.mark_lost(in_space(it.joints[shown]))) for it in people], 1)
    if not np.isfinite(bodies).any():
        return html_of([caption])
    picture = _svg(side_view(bodies, layout, people[0].up), body.parents)
    part = f": the first {_MAX_SECONDS} s" if times[-1] > _MAX_SECONDS else ""
    return html_of([Picture(picture.encode(), "svg+xml"), caption + part])


def _svg(points: Floats, parents: list[int]) -> str:
    points = points - np.nanmin(points, axis=(0, 1, 2))
    extent = np.nanmax(points, axis=(0, 1, 2))
    scale = 0.9 * _HEIGHT / max(extent[1], extent[0] / 3, 1e-30)
    width = round(max(extent[0] * scale + 0.1 * _HEIGHT, _HEIGHT))
    pixels = points * scale + ((width, _HEIGHT) - extent * scale) / 2
    figures = ""
    bones = np.concatenate([pixels, pixels[:, :, parents]], axis=3)
    for person, colour in zip(bones.swapaxes(0, 1), cycle(_COLOURS)):
        seen = (frame[np.isfinite(frame).all(axis=1)].round().astype(int) for frame in person)
        shapes = ["".join("M{} {}L{} {}".format(*it) for it in frame) or "M0 0" for frame in seen]
        figures += (
            f'<path stroke="{colour}" d="{shapes[0]}"><animate attributeName="d" '
            f'calcMode="discrete" repeatCount="indefinite" dur="{len(shapes) / _FPS:.3f}s" '
            f'values="{";".join(shapes)}"/></path>'
        )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{_HEIGHT}" '
        f'stroke-width="3" stroke-linecap="round">{figures}</svg>'
    )
