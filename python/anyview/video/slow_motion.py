"""Videos that were filmed at another rate than they are stored at."""

from collections.abc import Iterator

from anyview._support.errors import InputError
from anyview.video.frame import Frame
from anyview.video.reading import read_frames, seekable_length
from anyview.video.sources import StrPath


def slowdown(path: StrPath, fps: float | None) -> float:
    """Seconds on the video's own clock for each real one, if it was filmed at `fps`."""
    if fps is None:
        return 1
    _, stored = seekable_length(path)
    if not stored:
        raise InputError(f"{path}: it does not state its frame rate, so fps cannot replace it")
    return fps / stored


def real_time_frames(
    path: StrPath, fps: float | None, max_fps: float | None = None
) -> Iterator[Frame]:
    """As `read_frames`, on the clock of the camera that filmed at `fps`."""
    slower = slowdown(path, fps)
    for frame in read_frames(path, max_fps and max_fps / slower):
        frame.seconds /= slower
        yield frame
