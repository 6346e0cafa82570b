import signal
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from anyview._support.errors import InputError
from anyview.cli import options
from anyview.cli.console import INCOMPLETE, counted, note, say_json
from anyview.cli.output_kinds import DRAWING, DRAWING_COMMENT
from anyview.cli.outputs import check_output
from anyview.recognition.model import load
from anyview.video import Frame, LiveSource, VideoWriter
from anyview.video.slow_motion import real_time_frames

if TYPE_CHECKING:
    from anyview.recognition.video_stream import PersonUpdate, VideoStream

_STOP_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]


@click.command()
@options.model
@click.argument("source")
@click.option(
    "-o", "--output", type=options.OUTPUT, help="A video with skeletons and labels drawn on it."
)
@options.force
@click.option("--max-people", type=click.IntRange(1), default=4, show_default=True)
@click.option(
    "--timeout",
    type=options.POSITIVE,
    default=10,
    show_default=True,
    help="Seconds without a frame after which a live source counts as stalled.",
)
@options.threshold
@options.fps
@options.jobs
@options.device
@click.option("--json", is_flag=True, expose_value=False, help="The output is JSON in any case.")
def watch(
    model_path: Path,
    source: str,
    output: Path | None,
    force: bool,
    max_people: int,
    timeout: float,
    threshold: float | None,
    fps: float | None,
    jobs: int | None,
    device: str,
) -> None:
    """Recognise actions as they happen, and print events as JSON lines.

    SOURCE is a video file, a camera (0 is the first), a stream URL, a named pipe, or - for
    standard input. Of a live source only the newest frame is used; of a file, every frame.
    """
    model = load(model_path)
    if threshold is not None:
        model.threshold_ = threshold
    live = LiveSource(source, timeout) if _is_live(source) else None
    if live and fps:
        raise click.UsageError("--fps is for files. A live source has its own clock.")
    writer = None
    if output:
        check_output(output, DRAWING, [model_path, live or Path(source)], force)
        writer = VideoWriter(output, live=True, comment=DRAWING_COMMENT, n_jobs=jobs)
    model.n_jobs = jobs
    stream = model.video_stream(max_people=max_people, device=device)
    note(f"Watching on the {stream.device}. Ctrl-C stops.")

    started = time.perf_counter()
    frames, reason = _watch(stream, live or real_time_frames(source, fps), writer)
    reason = "stalled" if live and live.stalled else reason
    dropped = live.dropped if live else 0
    say_json({"event": "stop", "reason": reason, "frames": frames, "dropped": dropped})
    elapsed = time.perf_counter() - started
    note(f"{counted(frames, 'frame')} in {elapsed:.1f} s, {dropped:,} dropped.")
    if reason == "stalled":
        note(f"The source sent no frame for {timeout:g} s.")
        raise SystemExit(INCOMPLETE)


def _is_live(source: str) -> bool:
    if source == "-" or source.isdecimal() or "://" in source:
        return True
    path = Path(source)
    return not (path.is_file() or path.is_dir()) if path.exists() else source.startswith("video=")


def _watch(
    stream: "VideoStream", frames: Iterable[Frame], writer: VideoWriter | None
) -> tuple[int, str]:
    """However it stops, the video so far is kept and open actions end."""
    count, reason = 0, "ended"
    failure: Exception | None = None
    try:
        with _on_stop(signal.default_int_handler), ExitStack() as stack:
            for frame in frames:
                with _stop_deferred():
                    updates = stream.push(frame, frame.seconds)
                    count += 1
                    _say_events(updates)
                    if writer:
                        from anyview.cli.drawing import draw, figures_of

                        if count == 1:  # A source that fails leaves an earlier video alone.
                            stack.enter_context(writer)
                        picture = draw(frame.rgb(), figures_of(updates), stream.layout)
                        writer.write(picture, frame.seconds)
    except KeyboardInterrupt:
        reason = "interrupted"
    except (InputError, OSError) as error:
        failure = error
    _say_events(stream.finish())
    if failure:
        raise failure
    return count, reason


@contextmanager
def _on_stop(handler: Callable[..., object]) -> Iterator[None]:
    """Handles Ctrl-C, a service manager's request and a closed terminal, unless one is ignored."""
    with ExitStack() as stack:
        for number in _STOP_SIGNALS:
            if signal.getsignal(number) != signal.SIG_IGN:
                stack.callback(signal.signal, number, signal.signal(number, handler))
        yield


@contextmanager
def _stop_deferred() -> Iterator[None]:
    """A stop waits for the frame in hand, so that no event is lost and no frame half written."""
    requests = []
    with _on_stop(lambda *_: requests.append(True)):
        yield
    if requests:
        raise KeyboardInterrupt


def _say_events(updates: "list[PersonUpdate]") -> None:
    for person, update, _ in updates:
        for event in update.events:
            times = {"start": event.start} | ({"end": event.end} if event.kind == "end" else {})
            details = {
                "person": person,
                "label": event.label,
                **times,
                "score": round(event.score, 4),
            }
            say_json({"event": event.kind, **details})
