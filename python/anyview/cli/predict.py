from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import click

from anyview._support.errors import InputError, NoPersonError
from anyview.cli import options
from anyview.cli.console import INCOMPLETE, note, progress, say, say_csv, say_json, say_table
from anyview.cli.models import load_model
from anyview.cli.repetitions import (
    MEASURE_HEADINGS,
    MEASURE_KEYS,
    Row,
    measure_by_action,
    measure_wording,
)
from anyview.clips.clip import Clip
from anyview.clips.scene import Skeletons
from anyview.pose.inputs import each_clip
from anyview.pose.settings import PoseSettings
from anyview.recognition.answers import NOBODY, Segment
from anyview.recognition.model import Model, Result

_CLIP_COLUMNS: Sequence[str] = ("file", "status", "label", "score", "closest")
_SEGMENT_COLUMNS = ("file", "person", "start", "end", "label", "score")
_COUNT_COLUMNS = ("file", "person", "label", "count")


@click.command()
@options.model
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@click.option("--segments", is_flag=True, help="Find every action in long recordings, per person.")
@click.option("--count", is_flag=True, help="Total those segments for each person and action.")
@options.threshold
@options.field_of_view
@options.fps
@options.jobs
@options.device
@options.cache
@options.as_json
@click.option("--csv", "as_csv", is_flag=True, help="Print the result as CSV.")
def predict(
    model_path: Path,
    files: tuple[Path, ...],
    segments: bool,
    count: bool,
    threshold: float | None,
    field_of_view: float | None,
    fps: float | None,
    jobs: int | None,
    device: str,
    cache: bool,
    as_json: bool,
    as_csv: bool,
) -> None:
    """Name the action in each video, photo or skeleton file."""
    if as_json and as_csv:
        raise click.UsageError("Choose one of --json and --csv.")
    pose = PoseSettings(device=device, cache=cache, fps=fps, field_of_view=field_of_view)
    model = load_model(model_path, pose, jobs, threshold)
    left_out = []

    def leave_out(error: InputError) -> None:
        note(f"Left out: {error}")
        left_out.append(error)

    find, columns = _answers, _CLIP_COLUMNS
    if count:
        find, columns = _counts, _COUNT_COLUMNS
    elif segments:
        find, columns = _segments, _SEGMENT_COLUMNS
    if find is not _answers and model._native.knows(2):
        columns = (*columns, "partner")
    if find is _segments:
        columns = (*columns, *MEASURE_KEYS)
    rows = list(find(model, files, leave_out))
    if as_json:
        say_json(rows)
    elif as_csv:
        say_csv([columns, *([row.get(key) for key in columns] for row in rows)])
    elif count:
        _say_counts(rows)
    elif segments:
        _say_segments(rows, nothing_failed=not left_out)
    else:
        say_table([(row["file"], *_wording(row)) for row in rows], numeric_from=3)
    if left_out:
        raise SystemExit(1 if len(left_out) == len(files) else INCOMPLETE)


def _answers(
    model: Model, files: Sequence[Path], leave_out: Callable[[InputError], None]
) -> Iterator[Row]:
    clips = each_clip(files, model._pose(), n_jobs=model.n_jobs, layout=model.layout_)
    for clip, path in zip(progress(clips, "Recognising", len(files)), files, strict=True):
        try:
            result = _recognize(model, clip)
        except NoPersonError:
            result = NOBODY
        except InputError as error:
            leave_out(error)
            continue
        yield {"file": str(path), **result._asdict()}


def _recognize(model: Model, clip: Skeletons | InputError) -> Result:
    if isinstance(clip, InputError):
        raise clip
    result = model.recognize(clip)
    if model._is_long(clip.duration):
        longest = model.durations_[1]
        note(
            f"{clip.name} lasts {clip.duration:.0f} s, and training clips up to about "
            f"{longest:.1f} s. If it holds several actions or long pauses, use --segments."
        )
    return result


def _segments(
    model: Model, files: Sequence[Path], leave_out: Callable[[InputError], None]
) -> Iterator[Row]:
    for file, people, found in _segmented(model, files, leave_out):
        measures = measure_by_action(people, found)
        for it in found:
            row = {"file": file, "start": it.start, "end": it.end, "label": it.label}
            row |= {"score": it.score, "person": it.person} | _partner(it.partner)
            yield row | {
                key: value for key, value in measures.get(it, {}).items() if key not in row
            }


def _counts(
    model: Model, files: Sequence[Path], leave_out: Callable[[InputError], None]
) -> Iterator[Row]:
    for file, _, found in _segmented(model, files, leave_out):
        totals = Counter((it.person, it.partner or 0, it.label) for it in found)
        for (person, partner, label), count in sorted(totals.items()):
            row = {"file": file, "person": person, "label": label, "count": count}
            yield row | _partner(partner)
        if not found:
            yield {"file": file, "person": None, "label": None, "count": 0}


def _partner(partner: int | None) -> Row:
    """A partner has the higher number, and so is never 0."""
    return {"partner": partner} if partner else {}


def _who(row: Row) -> str:
    return "+".join(str(row[key]) for key in ("person", "partner") if key in row)


def _segmented(
    model: Model, files: Sequence[Path], leave_out: Callable[[InputError], None]
) -> Iterator[tuple[str, Sequence[Clip], list[Segment]]]:
    for path in progress(files, "Segmenting", len(files)):
        try:
            people, together = model._people(path, model._pose())
            yield str(path), people, model._segment_people(people, together)
        except NoPersonError as error:
            note(str(error))
            yield str(path), (), []
        except InputError as error:
            leave_out(error)


def _wording(row: Row) -> tuple[str, str]:
    if row["status"] == "known":
        return row["label"], f"{row['score']:.2f}"
    if row["status"] == "unknown":
        return "unknown", f"(closest: {row['closest']}, {row['score']:.2f})"
    return row["status"].replace("_", " "), ""


def _say_counts(rows: list[Row]) -> None:
    cells = [
        (it["file"], *((it["label"], _who(it)) if it["count"] else ("-", "-")), it["count"])
        for it in rows
    ]
    if cells:
        say_table([("File", "Action", "Person", "Count"), *cells], numeric_from=2)


def _say_segments(rows: list[Row], nothing_failed: bool) -> None:
    measured = any("turn" in it for it in rows)
    cells = [
        (
            it["file"],
            it["label"],
            _who(it),
            *(f"{it[key]:.2f}" for key in ("start", "end", "score")),
            *(measure_wording(it) if measured else ()),
        )
        for it in rows
    ]
    if cells:
        headings = ("File", "Action", "Person", "Start", "End", "Score")
        say_table([headings + (MEASURE_HEADINGS if measured else ()), *cells], numeric_from=2)
    elif nothing_failed:
        say("No trained action was found.")
