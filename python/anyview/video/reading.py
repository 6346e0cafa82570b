"""Reads video files, photos and folders of numbered frames."""

from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from anyview._support.errors import InputError
from anyview.video.decoding import Decoder, Pacer, blaming, open_file
from anyview.video.file_size import check_size_on_disk
from anyview.video.frame import Frame
from anyview.video.geometry import Placement
from anyview.video.photos import read_photo
from anyview.video.sources import StrPath, files_of, is_photo

FOLDER_FPS = 30


class Video(NamedTuple):
    """An open video, whose frames can be read once."""

    seekable_seconds: float
    """The declared length, or zero if it cannot be entered midway."""
    fps: float
    frames: Callable[[float | None, float, int], Generator[Frame, None, None]]
    """Takes the `max_fps`, `start` and `threads` of `read_frames`."""
    is_still: bool = False


def read_frames(
    path: StrPath, max_fps: float | None = None, *, start: float = 0.0, threads: int = 1
) -> Generator[Frame, None, None]:
    """The frames of a video file, a photo or a folder of numbered images, the first at time zero.

    At most `max_fps` frames a second are returned; the others are never converted.
    """
    Pacer(max_fps)  # A bad rate is named before a bad file.
    with open_video(path) as video:
        yield from video.frames(max_fps, start, threads)


@contextmanager
def open_video(path: StrPath) -> Iterator[Video]:
    files = files_of(path)
    if Path(path).is_dir():
        yield Video(len(files) / FOLDER_FPS, FOLDER_FPS, partial(_read_images, files))
        return
    with blaming(path):
        photo = read_photo(files[0]) if is_photo(path) else None
    if photo:
        yield Video(0, FOLDER_FPS, partial(_only, photo), is_still=True)
        return
    with ExitStack() as opened:
        with blaming(files[0]):  # Not for what goes wrong in the caller's block.
            decoder = opened.enter_context(_open(files[0]))
        frames = partial(_read_video, files[0], decoder)
        yield Video(decoder.seekable_seconds, decoder.average_fps, frames)


def comment_of(file: Path) -> str:
    """The tag that `VideoWriter` stores."""
    with blaming(file), _open(file) as decoder:
        return decoder.comment


def _read_video(
    file: Path, decoder: Decoder, max_fps: float | None, start: float, threads: int
) -> Generator[Frame, None, None]:
    pacer = Pacer(max_fps)
    decoder.use_threads(threads)
    with blaming(file):
        if not decoder.losses.declared:
            check_size_on_disk(file, decoder.format)
        frames = decoder.frames(pacer, start)
        while (frame := next(frames, None)) and not decoder.losses.found:
            yield frame
        if decoder.losses.found:
            _check_whole(file)
        if frame:
            yield frame
            yield from frames


def _check_whole(file: Path) -> None:
    """Takes a pass of its own, so that the verdict does not depend on the part being read."""
    with _open(file) as decoder:
        for _ in decoder.frames(Pacer(None)):
            pass
        decoder.losses.check()


def _only(
    photo: Frame, max_fps: float | None, start: float, threads: int
) -> Generator[Frame, None, None]:
    if start <= 0:
        yield photo


def _read_images(
    files: list[Path], max_fps: float | None, start: float, threads: int
) -> Generator[Frame, None, None]:
    pacer = Pacer(max_fps)
    canvas: Placement | None = None
    for index, file in enumerate(files):
        seconds = round(index / FOLDER_FPS, 6)
        wanted = seconds >= start and not pacer.skips((index - 1) / FOLDER_FPS, index / FOLDER_FPS)
        if wanted or canvas is None:
            with blaming(file), _open(file) as decoder:
                decoder.canvas = canvas
                frame = next(decoder.frames(pacer))
                canvas = decoder.canvas
            frame.seconds = seconds
            if wanted:
                yield frame


@contextmanager
def _open(path: Path) -> Iterator[Decoder]:
    with path.open("rb", buffering=0) as named:
        if not path.stat().st_size:
            raise InputError("the file is empty")
        with (
            open(named.fileno(), "rb", closefd=False) as file,
            open_file(file) as container,
        ):
            yield Decoder(container, path)
