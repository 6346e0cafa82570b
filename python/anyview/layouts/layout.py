"""What the joints of a skeleton are, and how they connect."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from types import MappingProxyType
from typing import Any, Self

from anyview import _core
from anyview._support.errors import InputError

TORSO = ("left_hip", "right_hip", "left_shoulder", "right_shoulder")
RECORD_FIELDS = ("layout", "layout.names", "layout.parents", "layout.pairs", "layout.torso")


class Layout:
    """The joints of a skeleton. A layout compares equal to its name.

    Args:
        name: What files and messages call it.
        names: The joints, in the order of a frame's rows.
        parents: Each joint's parent, but for the root of the tree. "hip_centre" and
            "shoulder_centre" are derived from the torso if `names` lacks them. Joints left out,
            such as eyes, are kept in clips but not described.
        pairs: (left, right) joints. By default, names that differ in "left_" and "right_".
        torso: Left hip, right hip, left shoulder and right shoulder. By default those of such
            names, if the tree has all four. Without a torso, no human anatomy is assumed.

    >>> box = Layout("box", TORSO, dict.fromkeys(TORSO, "hip_centre"))
    >>> box.body_names[:2]
    ('hip_centre', 'left_hip')
    """

    def __init__(
        self,
        name: str,
        names: Sequence[str],
        parents: Mapping[str, str],
        pairs: Iterable[tuple[str, str]] | None = None,
        torso: Sequence[str] | None = None,
    ) -> None:
        self.name = name
        self.names = tuple(names)
        if not isinstance(parents, Mapping):
            raise InputError(f"layout {name}: parents must map each joint's name to its parent's")
        self.parents = MappingProxyType(dict(parents))
        self.torso = tuple(TORSO * (set(TORSO) <= set(parents)) if torso is None else torso)
        try:
            pairs = _pairs_by_name(self.names) if pairs is None else pairs
            self.pairs = tuple((left, right) for left, right in pairs)
            record = self.to_record()
            if not all(isinstance(text, str) for texts in record.values() for text in texts):
                raise InputError("joints are given by name")
            if not all(text.isprintable() for texts in record.values() for text in texts):
                raise InputError("names must be printable text")
            if strangers := set(self.parents) - set(self.names):
                raise InputError(f"parents names joints that it lacks: {sorted(strangers)}")
            self._body = _core.Body(record)
        except (ValueError, TypeError) as error:
            raise InputError(f"layout {name}: {error}") from None
        self._key = tuple(map(tuple, record.values()))

    @property
    def body_names(self) -> tuple[str, ...]:
        """The joints that descriptors work on: the root first, parents before children."""
        return tuple(self._body.names)

    def to_record(self) -> dict[str, list[str]]:
        """The layout as lists of text, which is how files hold it."""
        return {
            "layout": [self.name],
            "layout.names": list(self.names),
            "layout.parents": [self.parents.get(name, "") for name in self.names],
            "layout.pairs": [name for pair in self.pairs for name in pair],
            "layout.torso": list(self.torso),
        }

    @classmethod
    def from_record(cls, record: Mapping[str, Sequence[str]]) -> Self:
        names, pairs = record["layout.names"], record["layout.pairs"]
        tree = zip(names, record["layout.parents"], strict=True)
        parents = {name: parent for name, parent in tree if parent}
        sides = zip(pairs[::2], pairs[1::2], strict=True)
        return cls(record["layout"][0], names, parents, sides, record["layout.torso"])

    def __eq__(self, other: object) -> bool:
        return self._key == other._key if isinstance(other, Layout) else self.name == other

    def __hash__(self) -> int:
        return hash(self.name)

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (RECORD_FIELDS, self._key)

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"Layout({self.name!r}, {len(self.names)} joints)"


def both_sides(*names: str) -> list[str]:
    """The left joints in order, then the right ones."""
    return [f"{side}_{name}" for side in ("left", "right") for name in names]


def limbs(parent: str, *names: str) -> dict[str, str]:
    """Parents for a left and a right chain of joints that both start at `parent`."""
    chains = ([parent, *(f"{side}_{name}" for name in names)] for side in ("left", "right"))
    return {child: above for chain in chains for above, child in pairwise(chain)}


def _pairs_by_name(names: Sequence[str]) -> list[tuple[str, str]]:
    twins = ((name, str(name).replace("left_", "right_", 1)) for name in names)
    return [(left, right) for left, right in twins if left != right and right in names]


@lru_cache(maxsize=64)
def _restore(fields: tuple[str, ...], values: tuple[tuple[str, ...], ...]) -> Layout:
    return Layout.from_record(dict(zip(fields, values, strict=True)))
