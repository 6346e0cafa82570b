import threading
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from functools import partial
from pathlib import Path
from typing import Any

import click

from anyview._support.cores import thread_count
from anyview._support.urls import shown_source
from anyview.cli import options
from anyview.cli.console import INCOMPLETE, note
from anyview.cli.output_kinds import DRAWING, DRAWING_COMMENT, RECORDING_COMMENT
from anyview.cli.outputs import STANDARD_INPUT, beside_recordings, check_output
from anyview.cli.signals import on_stop
from anyview.cli.watcher import Watcher
from anyview.pose.settings import PoseSettings
from anyview.recognition.model import load
from anyview.recognition.video_stream import VideoStream
from anyview.video import VideoWriter
from anyview.video.live_inputs import is_live

_SECONDS_TO_NOTICE_A_STOP = 0.02


@click.command()
@options.model
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@click.option(
    "-o",
    "--output",
    type=options.OUTPUT,
    help="A video with skeletons and labels drawn on it. Several sources get one each: "
    "seen.mp4 becomes seen-1.mp4, seen-2.mp4 and so on. An earlier recording of a live "
    "source is kept, and the new one becomes seen.2.mp4.",
)
@options.force
@options.max_people
@click.option("--presence", is_flag=True, help="Also print when people appear and are lost.")
@options.timeout
@options.certificates
@options.threshold
@options.field_of_view
@options.fps
@options.jobs
@options.device
@click.option("--json", is_flag=True, expose_value=False, help="The output is JSON in any case.")
def watch(
    model_path: Path,
    sources: tuple[str, ...],
    output: Path | None,
    force: bool,
    max_people: int,
    presence: bool,
    timeout: float | None,
    certificates: tuple[Path, ...],
    threshold: float | None,
    field_of_view: float | None,
    fps: float | None,
    jobs: int | None,
    device: str,
) -> None:
    """Recognise actions as they happen, and print events as JSON lines.

    Each SOURCE is a video file, a camera (0 is the first), a stream URL, a named pipe, or - for
    standard input. Frames are dropped only to keep up with a live source.
    """
    model = load(model_path)
    model.pose = PoseSettings(field_of_view=field_of_view)
    if threshold is not None:
        model.threshold_ = threshold
    videos = checked_videos(sources, output, fps, force, model_path)

    def new_stream(cores: int) -> VideoStream:
        model.n_jobs = cores
        return model.video_stream(max_people=max_people, device=device)

    new_watcher = partial(Watcher, presence=presence)
    follow_all(sources, videos, timeout, certificates, fps, jobs, new_stream, new_watcher)


def checked_videos(
    sources: Sequence[str], output: Path | None, fps: float | None, force: bool, *others: Path
) -> list[Path | None]:
    """Where to draw each source. `others` are further inputs."""
    if repeated := [source for source in sources if sources.count(source) > 1]:
        raise click.UsageError(f"{shown_source(repeated[0])} is given twice.")
    if fps and any(map(is_live, sources)):
        raise click.UsageError("--fps is for files. A live source has its own clock.")
    videos = _video_paths(output, len(sources))
    inputs = [*others, *(STANDARD_INPUT if each == "-" else Path(each) for each in sources)]
    for place, wanted in enumerate(videos):
        if wanted:
            videos[place] = _checked_video(wanted, is_live(sources[place]), inputs, force)
    return videos


def follow_all(
    sources: Sequence[str],
    videos: Sequence[Path | None],
    timeout: float | None,
    certificates: Sequence[Path],
    fps: float | None,
    jobs: int | None,
    new_stream: Callable[[int], Any],
    new_watcher: Callable[..., Watcher],
) -> None:
    """Runs a watcher for each source, whose stream gets its share of the cores."""
    cores = thread_count(jobs)
    share = max(cores // len(sources), 1)
    free_cores = threading.Semaphore(cores)
    watchers = []
    for source, name, video in zip(sources, _names(sources), videos, strict=True):
        stream = new_stream(share)
        writer = None
        if video:
            comment = RECORDING_COMMENT if is_live(source) else DRAWING_COMMENT
            writer = VideoWriter(video, live=True, comment=comment, n_jobs=share)
        watchers.append(
            new_watcher(source, name, timeout, certificates, fps, stream, writer, free_cores)
        )
    note(f"Watching on the {stream.device}. Ctrl-C stops.")

    reasons = _run_all(watchers)
    if reasons == {"failed"}:
        raise click.ClickException("None of the sources could be watched.")
    if reasons & {"failed", "stalled"}:
        raise SystemExit(INCOMPLETE)


def _video_paths(output: Path | None, count: int) -> list[Path | None]:
    if output is None or count == 1:
        return [output] * count
    return [output.with_stem(f"{output.stem}-{place + 1}") for place in range(count)]


def _checked_video(wanted: Path, live: bool, inputs: Sequence[object], force: bool) -> Path:
    """A service that is restarted must neither lose its last recording nor stop watching."""
    path = beside_recordings(wanted) if live and not force else wanted
    check_output(path, DRAWING, inputs, force)
    if path != wanted:
        note(f"{wanted} is an earlier recording, so this one goes to {path}.")
    return path


def _names(sources: Sequence[str]) -> list[str]:
    """Two channels of one recorder may differ only in what is hidden."""
    shown = list(map(shown_source, sources))
    return [
        name if shown.count(name) == 1 else f"{name} #{place}"
        for place, name in enumerate(shown, start=1)
    ]


def _run_all(watchers: Sequence[Watcher]) -> set[str]:
    """The reasons for which they stopped."""
    run = Watcher.run if len(watchers) == 1 else Watcher.run_among_others
    requests: list[int] = []
    with on_stop(requests.append), ThreadPoolExecutor(len(watchers)) as threads:
        runs = [threads.submit(run, watcher) for watcher in watchers]
        while not requests:
            done, running = wait(runs, _SECONDS_TO_NOTICE_A_STOP, FIRST_EXCEPTION)
            if not running or any(each.exception() for each in done):
                break
        for watcher in watchers:
            watcher.stop()
    return {each.result() for each in runs}
