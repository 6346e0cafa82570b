"""Skeletons of one layout, expressed in another."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import compress
from typing import Any, TypeAlias

from anyview import _core
from anyview._support.arrays import Floats
from anyview.layouts.layout import Layout

# A joint as a weighted sum of a frame's points, by their places.
Parts: TypeAlias = dict[int, float]


def convert(
    joints: Floats, confidence: Floats | None, source: Layout, target: Layout
) -> tuple[Floats, Floats | None]:
    """Joints that cannot be placed are NaN; a placed one is as sure as its least sure part."""
    return _blending(source, target, _core.ever_given(joints)).apply(joints, confidence)


def place(name: str, known: Mapping[str, Any]) -> Parts:
    """A joint from the `Parts` of the `known` ones. Empty if they do not place it."""
    return _core.place_joint(name, known)


def unplaced(source: Layout, target: Layout) -> set[str]:
    """The joints of the target's tree that the source cannot give."""
    return set(target.parents) - set(compress(target.names, _blending(source, target, b"").joints))


@lru_cache(maxsize=256)
def conversion_fault(source: Layout, target: Layout) -> str:
    return _core.conversion_fault(source.to_record(), target.to_record())


@lru_cache(maxsize=256)
def _blending(source: Layout, target: Layout, given: bytes) -> _core.Blending:
    return _core.Blending(source.to_record(), target.to_record(), list(map(bool, given)))
