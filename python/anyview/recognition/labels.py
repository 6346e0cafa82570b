"""Labels as users give them, and as model files hold them."""

import json
from collections.abc import Iterable
from typing import Any

import numpy as np

from anyview._support.arrays import Indices, Labels
from anyview._support.errors import InputError
from anyview._support.limits import MAX_CLASSES

BACKGROUND = "background"

_PARSERS = {"str": str, "int": int, "float": float, "bool": json.loads}


def plain(label: Any) -> Any:
    """The label as a built-in value, and "background" in any letter case as `BACKGROUND`.

    NumPy would store a member of a `str` Enum as its printed name, cut short.
    """
    if isinstance(label, str):
        return BACKGROUND if label.strip().casefold() == BACKGROUND else str.__str__(label)
    return label.item() if isinstance(label, np.generic) else label


def encode(labels: Iterable[Any], count: int) -> tuple[Labels, Indices]:
    """The sorted classes, and each label's position among them."""
    if isinstance(labels, str) or not isinstance(labels, Iterable):
        raise InputError("labels must be a list with one label for each clip")
    values = list(map(plain, labels))
    if len(values) != count:
        raise InputError(f"there are {count} clips but {len(values)} labels")
    for index, label in enumerate(values):
        if not isinstance(label, str | int | float) or label != label or label == "":
            raise InputError(f"clip {index}: a label must be text or a number, not {label!r}")
    if len({isinstance(label, str) for label in values}) > 1:
        raise InputError("labels must be all text or all numbers")
    classes, targets = np.unique(values, return_inverse=True)
    if merged := set(values).difference(classes.tolist()):
        raise InputError(f"the label {merged.pop()!r} cannot be told apart from others; rename it")
    if classes.tolist() in ([], [BACKGROUND]):
        raise InputError("training needs clips of at least one action")
    if len(classes) > MAX_CLASSES:
        raise InputError(f"a model may have at most {MAX_CLASSES:,} classes, not {len(classes):,}")
    return classes, targets


def background(classes: Labels) -> int | None:
    """The position of the class that means "no action", if there is one."""
    names = classes.tolist()
    return names.index(BACKGROUND) if BACKGROUND in names else None


def to_record(classes: Labels) -> dict[str, list[str]]:
    values = classes.tolist()
    texts = [value if isinstance(value, str) else json.dumps(value) for value in values]
    for text in texts:
        if text.encode(errors="replace").decode() != text:
            raise InputError(f"the label {text!r} is not valid Unicode; rename it")
    return {"labels": texts, "label_type": [type(values[0]).__name__]}


def from_texts(texts: list[str], label_type: str) -> Labels:
    parse: Any = _PARSERS[label_type]
    return np.array([parse(text) for text in texts])
