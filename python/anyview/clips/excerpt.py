"""A stretch of a recording that need not have been read yet."""

from dataclasses import dataclass, field
from pathlib import Path

from anyview.clips.scene import Skeletons


@dataclass(frozen=True)
class Excerpt:
    """From `start` to `end` seconds of a video, a skeleton file or a clip.

    It goes where a clip goes. An infinite bound stands for the recording's own. `listed_at`, such
    as "ranges.csv, line 3", is for messages. `gaps` are stretches beside it that have no
    label, from which training learns what is no action.

    >>> print(Excerpt(Path("monday.mp4"), 61.5, 64))
    monday.mp4 (61.5 to 64 s)
    """

    recording: Skeletons | Path
    start: float
    end: float
    listed_at: str | None = field(default=None, compare=False)
    gaps: tuple[tuple[float, float], ...] = field(default=(), compare=False)

    def __str__(self) -> str:
        return f"{name_of(self.recording)} ({self.start:.13g} to {self.end:.13g} s)"


def name_of(clip: Skeletons | Path | Excerpt) -> str:
    return str(clip.name if isinstance(clip, Skeletons) else clip)
