from collections import Counter
from pathlib import Path

import click

from anyview.cli import options
from anyview.cli.console import INCOMPLETE, counted, note, say, say_json
from anyview.cli.output_kinds import MODEL
from anyview.cli.outputs import check_output
from anyview.cli.review import review, say_review
from anyview.cli.training import (
    files_behind,
    load_dataset,
    new_recognizer,
    read_samples,
)
from anyview.pose.settings import PoseSettings


@click.command()
@click.argument("data", type=options.EXISTING)
@click.option("-o", "--output", type=options.OUTPUT, required=True, help="The model file to write.")
@options.force
@options.descriptor
@options.dataset
@options.pairs
@options.hands
@options.field_of_view
@options.fps
@options.jobs
@options.device
@options.cache
@options.as_json
def train(
    data: Path,
    output: Path,
    force: bool,
    descriptor: str | None,
    kind: str | None,
    pairs: bool,
    hands: bool,
    field_of_view: float | None,
    fps: float | None,
    jobs: int | None,
    device: str,
    cache: bool,
    as_json: bool,
) -> None:
    """Train a model on labelled clips.

    DATA is a folder with one subfolder per action, or a CSV list with the columns path, label
    and, if known, subject, camera, start, end and figure. Exports from BORIS and ELAN are lists
    too.

    The report names the clips that deserve a look. One seems mislabelled if a model of the other
    clips gives it another label with a score of 0.6 or more, and a duplicate if its joints are
    nearly those of an earlier clip. It is badly tracked if over a third of its joints above the
    legs are lost or doubtful, or if its bones change length far more than those of other clips.
    """
    listed = load_dataset(data, kind)
    check_output(output, MODEL, files_behind(listed, data), force)
    if any(sample.splits for sample in listed):
        note("Training uses every row, whatever its split. `anyview evaluate` follows the split.")
    pose = PoseSettings(
        device=device, cache=cache, fps=fps, field_of_view=field_of_view, hands=hands
    )
    dataset, left_out = read_samples(
        listed, jobs, pose.but(pairs=pairs or None).suiting(descriptor)
    )
    note(f"Training on {counted(len(dataset), 'clip')}")
    model = new_recognizer(descriptor, jobs).fit(dataset.clips, dataset.labels, dataset.groups)
    model.save(output)

    clip_counts = dict(sorted(Counter(dataset.labels).items()))
    content = review(model, dataset)
    if as_json:
        say_json({"model": str(output), "clips": clip_counts, **content, "left_out": left_out})
    else:
        actions = counted(len(clip_counts), "action")
        say(f"Saved {output}: {actions}, {counted(len(dataset), 'clip')}.")
        if left_out:
            say(f"Left out {counted(len(left_out), 'clip')}:")
            for clip in left_out:
                say(f"  {clip['cause']}")
        say_review(content, clip_counts)
    if left_out:
        raise SystemExit(INCOMPLETE)
