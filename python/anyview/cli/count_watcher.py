"""Follows one live source of `anyview count`, and prints each repetition as it is confirmed."""

import sys
from collections import deque
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from anyview.cli.console import say, say_csv
from anyview.cli.repetitions import HEADINGS, Form, Row, caption, csv_cells, measure, wording
from anyview.cli.watcher import PRINTING, Watcher
from anyview.clips.clip import Clip
from anyview.layouts import Layout
from anyview.pose import Person
from anyview.recognition.counting import Tally
from anyview.recognition.video_counter import VideoCounter

if TYPE_CHECKING:
    from anyview.cli.drawing import Figure

# Over two minutes, for the angles of repetitions that are confirmed late.
_FRAMES_KEPT = 2048


class _Athlete:
    """One person's latest poses, and their set."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._poses: deque[tuple[float, Person]] = deque(maxlen=_FRAMES_KEPT)
        self._sets = 0
        self._joint: str | None = None
        self.last_number = 0

    def see(self, pose: Person, seconds: float) -> None:
        if not self._poses or seconds > self._poses[-1][0]:
            self._poses.append((seconds, pose))

    def rows(self, tally: Tally) -> Iterator[Row]:
        if not tally.repetitions:
            return
        joint = None if 1 in tally.numbers else self._joint
        rows = measure(self._clip(), tally.repetitions, joint)
        for repetition, number, row in zip(tally.repetitions, tally.numbers, rows, strict=True):
            self._sets += number == 1
            self._joint, self.last_number = row["joint"], number
            yield {"person": repetition.person, "set": self._sets, "number": number} | row

    def _clip(self) -> Clip:
        times, poses = zip(*self._poses, strict=True)
        joints, confidence = [it.joints for it in poses], [it.confidence for it in poses]
        return Clip(joints, self._layout, times=times, confidence=confidence, up="y", sparse=True)


class CountWatcher(Watcher):
    """A watcher whose stream is a `VideoCounter`."""

    _stream: VideoCounter  # type: ignore[assignment]

    def __init__(self, *arguments: Any, form: Form) -> None:
        super().__init__(*arguments)
        self._form = form
        self._athletes: dict[int, _Athlete] = {}

    def _say_events(self, updates: list[Any]) -> None:
        self._athletes = {
            it.person: self._athletes.get(it.person) or _Athlete(self._stream.layout)
            for it in updates
        }
        for person, tally, pose in updates:
            athlete = self._athletes[person]
            if pose:
                athlete.see(pose, self._stream.seconds)
            for row in athlete.rows(tally):
                self._say_row(row)

    def _say_row(self, row: Row) -> None:
        if self._form == "json":
            return self._say("repetition", **row)
        with PRINTING:
            if self._form == "csv":
                say_csv([csv_cells(self._name, row)])
                sys.stdout.flush()
            else:
                cells = (f"{a.lower()} {b}" for a, b in zip(HEADINGS, wording(row), strict=True))
                say(f"{self._name}: person {row['person']}, {row['number']}: {', '.join(cells)}")

    def _say(self, event: str, **details: object) -> None:
        if self._form == "json":
            super()._say(event, **details)
        elif event != "stop":
            self._note(": ".join(str(it) for it in (event, details.get("cause")) if it))

    def _new_figures(self) -> "Callable[[list[Any]], list[Figure]]":
        from anyview.cli.drawing import Figure

        return lambda updates: [
            Figure(who, pose.pixels, pose.confidence, caption(self._athletes[who].last_number))
            for who, _, pose in updates
            if pose
        ]
