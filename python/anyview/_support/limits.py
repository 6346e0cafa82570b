"""Input past these limits is refused before anything is allocated for it."""

from anyview._core import MAX_CLASSES, MAX_FRAMES, MAX_JOINTS, MAX_PIXELS

__all__ = ["MAX_CLASSES", "MAX_FRAMES", "MAX_JOINTS", "MAX_PIXELS"]
