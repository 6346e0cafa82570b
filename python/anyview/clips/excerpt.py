"""A stretch of a recording that need not have been read yet."""

import math
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path

from anyview.clips.scene import Skeletons

NAME_THE_FIGURE = (
    "Give each row its person's number, as `anyview pose VIDEO -o drawn.mp4` draws it, in a column "
    "'figure'. In ELAN or BORIS, end the name of the tier or the subject with it: 'anna figure 1'."
)


@dataclass(frozen=True)
class Excerpt:
    """From `start` to `end` seconds of a video, a skeleton file or a clip.

    It goes where a clip goes. An infinite bound stands for the recording's own. `listed_at`, such
    as "ranges.csv, line 3", is for messages. `gaps` are stretches beside it that have no
    label, from which training learns what is no action.

    `person` is a position among a video's or a scene's people. Without it, a video gives whoever
    acts most, who must be `lead` times as active as anybody beside them.

    >>> print(Excerpt(Path("monday.mp4"), 61.5, 64))
    monday.mp4 (61.5 to 64 s)
    """

    recording: Skeletons | Path
    start: float
    end: float
    listed_at: str | None = field(default=None, compare=False)
    gaps: tuple[tuple[float, float], ...] = field(default=(), compare=False)
    _: KW_ONLY
    person: int | None = None
    lead: float = field(default=1, compare=False)

    def __str__(self) -> str:
        details = [f"{self.start:.13g} to {self.end:.13g} s"]
        if self.person is not None:
            is_whole = (self.start, self.end) == (-math.inf, math.inf)
            details = [f"figure {self.person}", *([] if is_whole else details)]
        return f"{name_of(self.recording)} ({', '.join(details)})"


def name_of(clip: Skeletons | Path | Excerpt) -> str:
    return str(clip.name if isinstance(clip, Skeletons) else clip)
