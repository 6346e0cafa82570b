import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click
import numpy as np

from anyview import video
from anyview._support.cores import thread_count
from anyview.cli import options
from anyview.cli.console import counted, note, progress, say, say_json
from anyview.cli.output_kinds import DRAWING, DRAWING_COMMENT, SKELETONS
from anyview.cli.outputs import check_output
from anyview.cli.receipts import keep_receipt
from anyview.clips.clip import Clip
from anyview.clips.files import read_clip, write_clip
from anyview.clips.files.csv_writing import print_csv
from anyview.clips.files.json_clip import json_text
from anyview.clips.scene import everybody_in
from anyview.clips.up import UP_AXES
from anyview.layouts import BUILT_IN
from anyview.pose.inputs import is_video
from anyview.video.slow_motion import real_time_frames

if TYPE_CHECKING:
    from anyview.pose import TrackedPerson

_LAYOUT = click.Choice(list(BUILT_IN))


@click.command()
@click.argument("source", type=options.EXISTING)
@click.option(
    "-o",
    "--output",
    "outputs",
    type=options.OUTPUT,
    multiple=True,
    help="A skeleton file (.npz, .csv), or a video with the skeletons drawn on it. Repeatable.",
)
@options.force
@click.option(
    "--max-fps",
    type=click.FloatRange(0, 1e6),
    default=15,
    show_default=True,
    help="Frames to estimate per second; 0 is every frame.",
)
@click.option(
    "--person",
    type=click.IntRange(0),
    help="Follow everybody, and write this one's skeletons. The main person is 0.",
)
@click.option("--to-layout", type=_LAYOUT, help="Convert the skeletons to this layout.")
@click.option("--layout", type=_LAYOUT, help="For a skeleton file that does not name its layout.")
@click.option(
    "--up",
    type=click.Choice(UP_AXES),
    help="The axis that points against gravity, for a skeleton file that does not say.",
)
@options.hands
@options.fps
@options.jobs
@options.device
@options.cache
@options.as_json
def pose(
    source: Path,
    outputs: tuple[Path, ...],
    force: bool,
    max_fps: float,
    person: int | None,
    to_layout: str | None,
    layout: str | None,
    up: str | None,
    hands: bool,
    fps: float | None,
    jobs: int | None,
    device: str,
    cache: bool,
    as_json: bool,
) -> None:
    """Estimate the 3D skeletons in a video or a photo, or convert a skeleton file.

    Without --output, the skeletons go to standard output as CSV, or with --json as JSON.
    """
    if is_video(source) and (layout or up):
        raise click.UsageError("--layout and --up describe a skeleton file. Try --to-layout.")
    videos = [output for output in outputs if is_video(source) and is_video(output)]
    suffixes = {*SKELETONS.suffixes, *(DRAWING.suffixes if is_video(source) else ())}
    for output in outputs:
        kind = DRAWING if output in videos else SKELETONS
        check_output(output, kind._replace(suffixes=suffixes), [source], force)
    if is_video(source):
        from anyview.pose.estimate import Extraction

        note(f"Estimating poses in {source}")
        main_only = person is None and not videos
        extraction = Extraction.of(max_fps or None, device, cache, None, fps, hands)
        people = extraction.on_threads(thread_count(jobs)).people(source, main_only=main_only)
        if (person or 0) >= len(people):
            raise click.ClickException(f"The people in this video are 0 to {len(people) - 1}.")
        clip = people[person or 0].clip
        for output in videos:
            draw_people(source, max_fps or None, fps, people, output, jobs)
    else:
        everybody = everybody_in(read_clip(source, layout, fps, up))
        if (person or 0) >= len(everybody):
            raise click.ClickException(f"The people in this file are 0 to {len(everybody) - 1}.")
        clip = everybody[person or 0]

    clip = clip.to_layout(to_layout or clip.layout)
    for output in outputs:
        if output not in videos:
            write_clip(clip, output)
            keep_receipt(output)
    if outputs:
        _say_summary(clip, outputs, as_json)
    elif as_json:
        click.echo(json_text(clip))
    else:
        print_csv(clip, sys.stdout)


def draw_people(
    source: Path,
    max_fps: float | None,
    fps: float | None,
    people: "list[TrackedPerson]",
    output: Path,
    jobs: int | None,
    caption_at: Callable[[int, float], str] = lambda person, seconds: "",
) -> None:
    from anyview.cli.drawing import Figure, draw

    def figures(seconds: float) -> list[Figure]:
        present = []
        for identity, (clip, pixels) in enumerate(people):
            row = np.searchsorted(clip.times, seconds - 1e-6)
            if row < len(clip) and clip.times[row] < seconds + 1e-6:
                confidence = None if clip.confidence is None else clip.confidence[row]
                caption = caption_at(identity, seconds)
                present.append(Figure(identity, pixels[row], confidence, caption))
        return present

    with video.VideoWriter(output, max_fps or 30, comment=DRAWING_COMMENT, n_jobs=jobs) as writer:
        for frame in progress(real_time_frames(source, fps, max_fps), "Drawing frames", None):
            picture = draw(frame.rgb(), figures(frame.seconds), people[0].clip.layout)
            writer.write(picture, frame.seconds)


def _say_summary(clip: Clip, outputs: tuple[Path, ...], as_json: bool) -> None:
    with_pose = int(np.nan_to_num(clip.joints).any(axis=(1, 2)).sum())
    written = list(map(str, outputs))
    if as_json:
        counts = {"frames": len(clip), "frames_with_pose": with_pose}
        say_json(
            {"written": written, "layout": clip.layout.name, **counts, "seconds": clip.duration}
        )
    else:
        say(
            f"Wrote {', '.join(written)}: {counted(len(clip), 'frame')} of {clip.layout.name} over "
            f"{clip.duration:.1f} s, {with_pose:,} with a pose."
        )
