"""Videos that were filmed at another rate than they are stored at."""

from anyview._support.errors import InputError
from anyview.video.reading import seekable_length
from anyview.video.sources import StrPath


def slowdown(path: StrPath, fps: float | None) -> float:
    """Seconds on the video's own clock for each real one, if it was filmed at `fps`."""
    if fps is None:
        return 1
    _, stored = seekable_length(path)
    if not stored:
        raise InputError(f"{path}: it does not state its frame rate, so fps cannot replace it")
    return fps / stored
