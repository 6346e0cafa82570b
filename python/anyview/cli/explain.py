import math
from pathlib import Path

import click

from anyview._support.errors import NoPersonError
from anyview.cli import options
from anyview.cli.console import note, say, say_blocks, say_json
from anyview.cli.models import load_model
from anyview.cli.output_kinds import EXPLANATION
from anyview.cli.outputs import check_output
from anyview.clips.excerpt import Excerpt
from anyview.pose.settings import PoseSettings
from anyview.recognition.answers import NOBODY


@click.command()
@options.model
@click.argument("file", type=options.EXISTING)
@click.option("--label", metavar="NAME", help="The label to explain.  [default: the closest]")
@click.option("--start", type=float, metavar="SECONDS", help="Explain only from this time on.")
@click.option("--end", type=float, metavar="SECONDS", help="Explain only up to this time.")
@click.option(
    "--person", type=click.IntRange(0), help="Whom to explain.  [default: whoever acts most]"
)
@click.option("-o", "--output", type=options.OUTPUT, help="Draw it (.png, .svg or .pdf).")
@options.force
@options.threshold
@options.field_of_view
@options.fps
@options.jobs
@options.device
@options.cache
@options.as_json
def explain(
    model_path: Path,
    file: Path,
    label: str | None,
    start: float | None,
    end: float | None,
    person: int | None,
    output: Path | None,
    force: bool,
    threshold: float | None,
    field_of_view: float | None,
    fps: float | None,
    jobs: int | None,
    device: str,
    cache: bool,
    as_json: bool,
) -> None:
    """Say why a model answers as it does for a video, photo or skeleton file.

    For a long recording, it lists the stretches that were found and those that were turned down.
    """
    if output:
        check_output(output, EXPLANATION, [model_path, file], force)
    pose = PoseSettings(device=device, cache=cache, fps=fps, field_of_view=field_of_view)
    model = load_model(model_path, pose, jobs, threshold)
    span = -math.inf if start is None else start, math.inf if end is None else end
    is_whole = (start, end, person) == (None, None, None)
    try:
        why = model.explain(file if is_whole else Excerpt(file, *span, person=person), label)
    except NoPersonError as error:
        if not is_whole:
            raise  # The range is at fault.
        if as_json:
            say_json({"file": str(file), "result": NOBODY._asdict(), "reason": str(error)})
        else:
            say(str(error))
        if output:
            note(f"There is nothing to draw, so {output} was not written.")
        return
    if as_json:
        say_json(why.to_dict())
    else:
        say_blocks(why._blocks())
        if why._is_long and why.stretches:
            note("To look closer at a stretch, give its --start, --end and --person.")
    if output:
        why.draw(output)
