from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import click

from anyview._support.errors import InputError, NoPersonError
from anyview.cli import options
from anyview.cli.console import (
    INCOMPLETE,
    counted,
    note,
    progress,
    say,
    say_csv,
    say_json,
    say_table,
)
from anyview.cli.pose import draw_people
from anyview.cli.repetitions import (
    CSV_HEADER,
    HEADINGS,
    Form,
    Row,
    caption,
    csv_cells,
    measure,
    wording,
)
from anyview.cli.watch import checked_videos, follow_all
from anyview.pose.inputs import Content, each_recording, is_video
from anyview.pose.settings import PoseSettings
from anyview.recognition.counting import Set, people_in, sets_of
from anyview.video.live_inputs import is_live


@click.command()
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@click.option(
    "-o",
    "--output",
    type=options.OUTPUT,
    help="A video with skeletons and counts drawn on it. Several sources get one each: "
    "seen.mp4 becomes seen-1.mp4, seen-2.mp4 and so on.",
)
@options.force
@options.hands
@options.max_people
@options.timeout
@options.certificates
@options.fps
@options.jobs
@options.device
@options.cache
@options.as_json
@click.option(
    "--csv", "as_csv", is_flag=True, help="Print a list of ranges, to label and train on."
)
def count(
    sources: tuple[str, ...],
    output: Path | None,
    force: bool,
    hands: bool,
    max_people: int,
    timeout: float | None,
    certificates: tuple[Path, ...],
    fps: float | None,
    jobs: int | None,
    device: str,
    cache: bool,
    as_json: bool,
    as_csv: bool,
) -> None:
    """Count and measure any movement that repeats. No model is needed.

    Each SOURCE is a video, in which up to eight people are followed at once, or a skeleton file. Or
    each is live, as for `watch`, and repetitions are printed as they are confirmed.
    """
    if as_json and as_csv:
        raise click.UsageError("Choose one of --json and --csv.")
    live = any(map(is_live, sources))
    if live and not all(map(is_live, sources)):
        raise click.UsageError("Count files and live sources with separate commands.")
    if output and not live and not all(map(is_video, sources)):
        raise click.UsageError("--output draws on a video, and a skeleton file has none.")
    videos = checked_videos(sources, output, fps, force)
    if as_csv:
        say_csv([CSV_HEADER])
    form: Form = "json" if as_json else "csv" if as_csv else "text"
    if not live:
        pose = PoseSettings(device=device, cache=cache, fps=fps, hands=hands)
        return _count_files(list(map(Path, sources)), videos, pose, jobs, form)

    from anyview.cli.count_watcher import CountWatcher
    from anyview.recognition.video_counter import VideoCounter

    follow_all(
        sources,
        videos,
        timeout,
        certificates,
        fps,
        jobs,
        lambda cores: VideoCounter(max_people=max_people, device=device, n_jobs=cores, hands=hands),
        partial(CountWatcher, form=form),
    )


def _count_files(
    paths: list[Path], videos: list[Path | None], pose: PoseSettings, jobs: int | None, form: Form
) -> None:
    everything: list[Row] = []
    failures = 0
    contents = progress(each_recording(paths, pose, n_jobs=jobs), "Counting", len(paths))
    for content, path, video in zip(contents, paths, videos, strict=True):
        if isinstance(content, NoPersonError):
            note(str(content))
            continue
        if isinstance(content, InputError):
            note(f"Left out: {content}")
            failures += 1
            continue
        sets = sets_of(people_in(content))
        rows = list(_described(path, content, sets))
        everything += rows
        if form == "csv":
            say_csv(csv_cells(str(path.absolute()), it) for row in rows for it in _flat(row))
        elif form == "text":
            _say_sets(path, rows)
        if video and isinstance(content, list):
            captions = partial(_caption_at, sets)
            draw_people(path, pose.max_fps, pose.fps, content, video, jobs, captions)
    if form == "json":
        say_json(everything)
    if failures:
        raise SystemExit(1 if failures == len(paths) else INCOMPLETE)


def _described(path: Path, content: Content, sets: Sequence[Set]) -> Iterator[Row]:
    people = people_in(content)
    numbers: Counter[int] = Counter()
    for found in sets:
        numbers[found.person] += 1
        rows = measure(people[found.person], found.repetitions)
        times = {"start": rows[0]["start"], "end": rows[-1]["end"]}
        who = {"file": str(path), "person": found.person, "set": numbers[found.person]}
        yield who | times | {"count": len(rows), "repetitions": rows}


def _flat(found: Row) -> Iterator[Row]:
    for number, row in enumerate(found["repetitions"], start=1):
        yield found | row | {"number": number}


def _say_sets(path: Path, sets: Sequence[Row]) -> None:
    if not sets:
        say(f"{path}: nothing repeats.")
    for found in sets:
        say(f"{path}: person {found['person']}, {counted(found['count'], 'repetition')}")
        cells = [(row["number"], *wording(row)) for row in _flat(found)]
        say_table([("", *HEADINGS), *cells], numeric_from=0)


def _caption_at(sets: Sequence[Set], person: int, seconds: float) -> str:
    """A repetition counts from its turn, and the total stays until the next set."""
    begun = [it for it in sets if it.person == person and it.start <= seconds]
    turns = [it.turn or 0 for it in begun[-1].repetitions] if begun else []
    return caption(bisect_right(turns, seconds))
