"""Descriptors: each turns a clip into a fixed number of features."""

from anyview._support.errors import InputError
from anyview.training.descriptors.base import Descriptor
from anyview.training.descriptors.ksc import KSC
from anyview.training.descriptors.larp import LARP
from anyview.training.descriptors.relational import Relational

__all__ = ["BY_NAME", "DEFAULT", "KSC", "LARP", "Descriptor", "Relational", "get_descriptor"]

BY_NAME: dict[str, type[Descriptor]] = {kind.name: kind for kind in (Relational, KSC, LARP)}
DEFAULT = "relational"


def get_descriptor(descriptor: str | Descriptor) -> Descriptor:
    if isinstance(descriptor, Descriptor):
        return descriptor
    if isinstance(descriptor, str) and descriptor in BY_NAME:
        return BY_NAME[descriptor]()
    raise InputError(f"unknown descriptor {descriptor!r}; choose from {', '.join(BY_NAME)}")
