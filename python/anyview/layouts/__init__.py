"""Joint layouts."""

from anyview._support.errors import InputError
from anyview.layouts.built_in import BODIES, BUILT_IN
from anyview.layouts.layout import Layout

__all__ = ["BODIES", "BUILT_IN", "Layout", "get_layout"]


def get_layout(layout: Layout | str) -> Layout:
    """A built-in layout by name, or the given one."""
    if isinstance(layout, Layout):
        return layout
    if isinstance(layout, str) and layout in BUILT_IN:
        return BUILT_IN[layout]
    raise InputError(f"unknown layout {layout!r}; give a Layout or one of {', '.join(BUILT_IN)}")
