"""Follows one source of `anyview watch`, and prints its lines."""

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from anyview._support.errors import InputError
from anyview.cli.console import counted, explain, note, say_json
from anyview.video import LiveSource, Notice, VideoWriter
from anyview.video.live_inputs import is_live
from anyview.video.slow_motion import real_time_frames

if TYPE_CHECKING:
    from anyview.cli.drawing import Figure
    from anyview.recognition.video_stream import PersonUpdate, VideoStream

PRINTING = threading.Lock()


class Watcher:
    """Runs on a thread of its own, and takes one of `free_cores` for the work on each frame."""

    def __init__(
        self,
        source: str,
        name: str,
        timeout: float | None,
        certificates: Sequence[Path],
        fps: float | None,
        stream: "VideoStream",
        writer: VideoWriter | None,
        free_cores: threading.Semaphore,
        presence: bool = False,
    ) -> None:
        self._source, self._name, self._fps = source, name, fps
        self._stream, self._writer, self._free_cores = stream, writer, free_cores
        self._live = None
        if is_live(source):
            self._live = LiveSource(source, timeout, self._say_notice, certificate=certificates)
        self._presence = presence
        self._frames = 0
        self._stopped = False

    def stop(self) -> None:
        """The frame in hand is finished, so that no event is lost and no frame half written."""
        self._stopped = True
        if self._live:
            self._live.close()

    def run(self) -> str:
        """Returns why it stopped. However it does, the video is kept and open actions end."""
        started = time.perf_counter()
        try:
            self._follow()
        finally:
            self._say_events(self._stream.finish())
        stalled = self._live and self._live.stalled
        reason = "stalled" if stalled else "interrupted" if self._stopped else "ended"
        self._say_stop(reason)
        elapsed = time.perf_counter() - started
        self._note(
            f"{counted(self._frames, 'frame')} in {elapsed:.1f} s, {self._dropped:,} dropped."
        )
        if stalled:
            self._note("Gave up waiting for a frame.")
        return reason

    def run_among_others(self) -> str:
        """A failure is reported and not raised, so that the others carry on."""
        try:
            return self.run()
        except BrokenPipeError:
            raise  # Nobody reads the others' lines either.
        except (InputError, OSError) as error:
            self._say_stop("failed", cause=explain(error))
            with PRINTING:
                note(f"Error: {explain(error)}")
            return "failed"

    def _follow(self) -> None:
        if self._writer:
            from anyview.cli.drawing import draw

            figures = self._new_figures()
        with ExitStack() as stack:
            for frame in self._live or real_time_frames(self._source, self._fps):
                if self._stopped:
                    return
                with self._free_cores:
                    updates = self._stream.push(frame, frame.seconds)
                    self._frames += 1
                    self._say_events(updates)
                    if self._writer:
                        if self._frames == 1:  # A source that fails leaves an earlier video alone.
                            stack.enter_context(self._writer)
                        picture = draw(frame.rgb(), figures(updates), self._stream.layout)
                        self._writer.write(picture, frame.seconds)

    def _new_figures(self) -> "Callable[[list[PersonUpdate]], list[Figure]]":
        from anyview.cli.drawing import Captions

        return Captions().figures

    @property
    def _dropped(self) -> int:
        return self._live.dropped if self._live else 0

    def _say_events(self, updates: "list[PersonUpdate]") -> None:
        for each in updates:
            for event in each.update.events:
                self._say(
                    event.kind,
                    person=each.person,
                    partner=each.partner,
                    label=event.label,
                    start=event.start,
                    end=event.end if event.kind == "end" else None,
                    score=round(event.score, 4),
                    time=event.time,
                )
            if self._presence and (news := each.presence):
                self._say(news.kind, person=each.person, seen=news.seen, time=news.time)

    def _say_notice(self, notice: Notice) -> None:
        if notice.kind == "disconnected":
            self._say_events(self._stream.finish())
        self._say(notice.kind, time=notice.time, cause=notice.cause, pause=notice.pause)

    def _say_stop(self, reason: str, cause: str | None = None) -> None:
        self._say("stop", reason=reason, frames=self._frames, dropped=self._dropped, cause=cause)

    def _say(self, event: str, **details: object) -> None:
        given = {key: value for key, value in details.items() if value is not None}
        with PRINTING:
            say_json({"event": event, **given, "source": self._name})

    def _note(self, text: str) -> None:
        with PRINTING:
            note(f"{self._name}: {text}")
