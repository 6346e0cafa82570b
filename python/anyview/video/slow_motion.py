"""Videos that were filmed at another rate than they are stored at."""

from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager

from anyview._support.errors import InputError
from anyview.video.frame import Frame
from anyview.video.reading import Video, open_video
from anyview.video.sources import StrPath

_ROUNDING_SECONDS = 1e-6


@contextmanager
def open_in_real_time(path: StrPath, fps: float | None) -> Iterator[Video]:
    """As `open_video`, on the clock of the camera that filmed at `fps`, if that is given."""
    with open_video(path) as stored:
        if fps is None or stored.is_still:
            yield stored
            return
        if not stored.fps:
            raise InputError(f"{path}: it does not state its frame rate, so fps cannot replace it")
        slower = fps / stored.fps

        def frames(
            max_fps: float | None, start: float, threads: int
        ) -> Generator[Frame, None, None]:
            early = start * slower - _ROUNDING_SECONDS
            with closing(stored.frames(max_fps and max_fps / slower, early, threads)) as source:
                for frame in source:
                    frame.seconds /= slower
                    if frame.seconds >= start:
                        yield frame

        yield Video(stored.seekable_seconds / slower, fps, frames)


def real_time_frames(
    path: StrPath, fps: float | None, max_fps: float | None = None
) -> Iterator[Frame]:
    """As `read_frames`, on the clock of the camera that filmed at `fps`."""
    with open_in_real_time(path, fps) as video:
        yield from video.frames(max_fps, 0, 1)
