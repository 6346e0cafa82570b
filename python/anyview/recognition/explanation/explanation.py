"""Why a model answers as it does for one clip."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from anyview._support.errors import InputError, NoPersonError
from anyview._support.tables import Block, Picture, Table, html_of
from anyview._support.text import counted
from anyview.clips.batches import in_layout
from anyview.clips.clip import Clip
from anyview.clips.scene import Skeletons, main_pair
from anyview.recognition.explanation.evidence import MOMENTS, Hearing, Moment, side_of
from anyview.recognition.explanation.judge import Judge
from anyview.recognition.explanation.picture import Course, Page
from anyview.recognition.explanation.reasons import Case, reason_for
from anyview.recognition.explanation.recording import Recording
from anyview.recognition.explanation.stills import Still, still_of
from anyview.recognition.explanation.stretches import Stretch, considered, worth_showing
from anyview.recognition.labels import plain

_LABELS_SHOWN, _LINES_DRAWN = 8, 3
_WHOSE = ("first person's ", "second person's ")


class Explanation:
    """What `Model.explain` gives.

    Evidence is in log-odds: above zero it speaks for `label`, and below zero against it. It is
    what the label loses while a part of the body is in its mean pose of the training clips, or
    while the trunk or a moment is in the clip's first pose. A limb is also tried as the mirror
    image of its twin, and speaks against the label by what that gains. This finds an arm that
    should move and does not. The parts of a layout without a torso are the branches of its tree.

    Attributes:
        result: What `recognize` answers.
        label: The label that is explained: the one that was named, or else the closest.
        scores: Every label's score, the closest first.
        reason: One sentence.
        cause: "too_short", "part_unseen", "too_long", "badly_tracked", "too_close", "recognised"
            or "unlike": the first that applies.
        parts: The evidence of each part of the body, from most for to most against.
        moments: The `start`, `end` and `evidence` of up to six equal stretches of the clip.
    """

    def __init__(self, judge: Judge, recording: Recording, label: Any = None) -> None:
        self._judge, self._recording, self._is_named = judge, recording, label is not None
        self._skeletons = in_layout(recording.skeletons, judge.layout_)
        self.result = judge.recognize(self._skeletons)
        self.scores = self._scores_of(self._skeletons)
        self.label = self.result.closest if label is None else _trained(label, judge)
        self._hearing, self._index = _hearing_of(self._skeletons, self.label, judge)
        self.parts = self._hearing.of_parts(self._index)
        seconds = max(it.duration for it in recording.people)
        # A pose may be held for any length of time.
        is_held, longest = (
            judge.kinds_[self.label] == "held",
            self._hearing.durations(self._index)[1],
        )
        self._is_long = judge._is_long(seconds, None if is_held else longest)
        case = self._hearing, self.result, self.label, self._index, self.scores, self.parts
        self.cause, self.reason = reason_for(Case(judge, *case, self._is_long))

    @cached_property
    def moments(self) -> list[Moment]:
        return self._hearing.of_moments(self._index)

    @cached_property
    def stretches(self) -> list[Stretch]:
        """What `segment` finds, and what it considers and turns down, in order of time.

        Each has the fields of a segment up to `partner`, and also `found` and a `reason`.
        """
        stretches = []
        for it in considered(self._recording.people, self._recording.together, self._judge):
            # A stream bridges gaps, and may propose a stretch that has no frame of its own.
            with suppress(InputError):
                stretches.append(it if it.found else self._with_reason(it))
        return stretches

    def to_dict(self) -> dict[str, Any]:
        """Everything, ready for `json.dump`."""
        return {
            "file": self._skeletons.name,
            "result": self.result._asdict(),
            "label": self.label,
            "cause": self.cause,
            "reason": self.reason,
            "scores": self.scores,
            "parts": self.parts,
            "moments": [it._asdict() for it in self.moments],
            "stretches": [it._asdict() for it in self.stretches],
        }

    def draw(self, path: str | PathLike[str]) -> None:
        """Writes a strip of frames above the scores over time, as PNG, SVG or PDF by the suffix."""
        threshold = self._judge.threshold_
        if self._is_long and self.stretches:
            stills = {}
            for it in worth_showing(self.stretches, MOMENTS):
                with suppress(InputError):
                    stills[it] = self._explained(it, it.label)._still_at_turn()
            times = [float(time) for it in self._recording.people for time in it.times[[0, -1]]]
            page = Page(
                path, self._skeletons.name or "clip", self._tally(), threshold, [*stills.values()]
            )
            return page.draw_recording(self.stretches, [*stills], (min(times), max(times)))
        middles = [(it.start + it.end) / 2 for it in self.moments] or self._hearing.times[:1]
        words = f"{self.reason} {self._tally()}" if self._is_long else self.reason
        page = Page(path, self._headline(), words, threshold, [*map(self._still, middles)])
        page.draw_clip(self.parts, self.moments, self._course())

    def __repr__(self) -> str:
        return f"<Explanation: {self.reason}>"

    def _repr_html_(self) -> str:
        with TemporaryDirectory() as folder:
            self.draw(path := Path(folder, "why.png"))
            return html_of([Picture(path.read_bytes(), "png"), *self._blocks(evidence=False)])

    def _blocks(self, evidence: bool = True) -> Iterator[Block]:
        yield from (self._headline(), self.reason)
        shown = {*islice(self.scores, _LABELS_SHOWN), self.label}
        scores = [(label, f"{it:.2f}") for label, it in self.scores.items() if label in shown]
        if rest := [it for label, it in self.scores.items() if label not in shown]:
            scores.append((f"{len(rest):,} more, at most", f"{rest[0]:.2f}"))
        yield Table([("Label", "Score"), *scores])
        if evidence and not self._is_long:
            moments = {f"{it.start:.2f} to {it.end:.2f} s": it.evidence for it in self.moments}
            for heading, values in (("Part", self.parts), ("Moment", moments)):
                if rows := [(name, f"{it:+z.1f}", side_of(it)) for name, it in values.items()]:
                    yield Table([(heading, "Evidence", f"'{self.label}'"), *rows], range(1, 2))
        if self._is_long or not all(it.found for it in self.stretches):
            yield self._tally()
            if self.stretches:
                yield _stretch_table(self.stretches)

    def _headline(self) -> str:
        label, score, status, _ = self.result
        answer = f"{label} {score:.2f}" if status == "known" else status.replace("_", " ")
        return f"{self._skeletons.name or 'clip'}: {answer}"

    def _tally(self) -> str:
        if not self.stretches:
            return "No stretch of it moves like any trained action, so none was considered."
        found = sum(it.found for it in self.stretches)
        down = len(self.stretches) - found
        return f"As a recording: {counted(found, 'action')} found, and {down:,} turned down."

    def _scores_of(self, skeletons: Skeletons) -> dict[Any, float]:
        closest, scores = self._judge._scores(skeletons)
        order = sorted(range(len(scores)), key=lambda at: (at != closest, -scores[at]))
        return dict(zip(self._judge.classes_[order].tolist(), scores[order].tolist(), strict=True))

    def _explained(self, stretch: Stretch, label: Any) -> "Explanation":
        return Explanation(self._judge, self._recording.part(stretch, self._judge), label)

    def _with_reason(self, stretch: Stretch) -> Stretch:
        fits = self._is_named and (stretch.partner is None) == (len(self._hearing.people) == 1)
        why = self._explained(stretch, self.label if fits else stretch.label)
        score, reason = why.scores[why.label], why.reason
        if why.cause == "recognised":
            reason = (
                f"As a cut clip it would pass for '{why.label}' ({score:.2f}), but a stream tries "
                "many stretches, and so asks more of each."
            )
        return stretch._replace(label=why.label, score=score, reason=reason)

    def _course(self) -> Course:
        """The leading labels' scores if the clip had ended earlier."""
        rows = {}
        for end in self._hearing.times[self._hearing.edges(2 * MOMENTS)[1:-1]].tolist():
            with suppress(NoPersonError):  # The second person of a scene may come late.
                rows[end] = self._scores_of(self._skeletons.between(-np.inf, end))
        rows[self._hearing.times[-1]] = self.scores
        labels = dict.fromkeys([self.label, *islice(self.scores, _LINES_DRAWN)])
        return Course([*rows], {it: [row[it] for row in rows.values()] for it in labels})

    def _still(self, seconds: float) -> Still:
        fps = self._judge._pose().fps
        return still_of(self._recording, self._hearing, self.parts, seconds, fps)

    def _still_at_turn(self) -> Still:
        """Where the body is farthest from its first pose."""
        poses = self._hearing.bodies - self._hearing.bodies[:, :, :1]
        return self._still(self._hearing.times[np.square(poses - poses[0]).sum((1, 2, 3)).argmax()])


def _trained(label: Any, judge: Judge) -> Any:
    """The label as the model has it. A command line gives a number as text."""
    labels = judge.classes_.tolist()
    for it in labels:
        if plain(label) in (it, str(it)):
            return it
    shown = ", ".join(map(repr, labels[:50])) + ", ..." * (len(labels) > 50)
    raise InputError(f"the model has no label {label!r}; it has {shown}")


def _hearing_of(skeletons: Skeletons, label: Any, judge: Judge) -> tuple[Hearing, int]:
    """Of the person or the pair who come nearest to the label, and its position for the core."""
    model, hearings = judge._native, []
    people = (skeletons,) if isinstance(skeletons, Clip) else main_pair(skeletons).people
    whose = _WHOSE if len(people) == 2 else ("",)
    if model.knows(1):
        hearings += [Hearing(model, [it], [name]) for it, name in zip(people, whose, strict=True)]
    if model.knows(2) and len(people) == 2:
        hearings.append(Hearing(model, people, whose))
    options = [(it, at) for it in hearings for at in it.opinions if judge._labels[at] == label]
    if not options:
        raise InputError(
            f"{skeletons.name or 'clip'}: '{label}' is between two people, and this is one"
        )
    return max(options, key=lambda it: it[0].opinions[it[1]].log_odds)


def _stretch_table(stretches: list[Stretch]) -> Table:
    rows = [
        (
            it.label,
            f"{it.person}+{it.partner}" if it.partner else it.person,
            *(f"{value:.2f}" for value in (it.start, it.end, it.score)),
            "Found." if it.found else it.reason,
        )
        for it in stretches
    ]
    return Table([("Action", "Person", "Start", "End", "Score", "Verdict"), *rows], range(1, 5))
