"""Live recognition from video frames, and pictures of what the model saw."""

from anyview.watch.stream import PersonUpdate, VideoStream

__all__ = ["PersonUpdate", "VideoStream"]
