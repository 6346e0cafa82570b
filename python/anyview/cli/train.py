from collections import Counter
from pathlib import Path
from typing import Any

import click

from anyview.cli import options
from anyview.cli.console import INCOMPLETE, counted, note, say, say_json, say_table
from anyview.cli.output_kinds import MODEL
from anyview.cli.outputs import check_output
from anyview.cli.training import files_behind, load_dataset, new_recognizer, read_samples
from anyview.datasets import Dataset
from anyview.evaluation import Confusion
from anyview.pose.settings import PoseSettings

_GOOD_ACCURACY = 0.9


@click.command()
@click.argument("data", type=options.EXISTING)
@click.option("-o", "--output", type=options.OUTPUT, required=True, help="The model file to write.")
@options.force
@options.descriptor
@options.dataset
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
    fps: float | None,
    jobs: int | None,
    device: str,
    cache: bool,
    as_json: bool,
) -> None:
    """Train a model on labelled clips.

    DATA is a folder with one subfolder per action, or a CSV list with the columns path, label
    and, if known, subject, camera, start and end. Exports from BORIS and ELAN are lists too.
    """
    listed = load_dataset(data, kind)
    check_output(output, MODEL, files_behind(listed, data), force)
    dataset, left_out = read_samples(
        listed, jobs, PoseSettings(device=device, cache=cache, fps=fps)
    )
    note(f"Training on {counted(len(dataset), 'clip')}")
    model = new_recognizer(descriptor, jobs).fit(dataset.clips, dataset.labels, dataset.groups)
    model.save(output)

    held_out = model.held_out_predictions_
    confusion = None if held_out is None else Confusion.of(dataset.labels, list(map(str, held_out)))
    clip_counts = dict(sorted(Counter(dataset.labels).items()))
    if as_json:
        estimate = None if confusion is None else _estimate(confusion, dataset)
        say_json(
            {"model": str(output), "clips": clip_counts, "estimate": estimate, "left_out": left_out}
        )
    else:
        actions = counted(len(clip_counts), "action")
        say(f"Saved {output}: {actions}, {counted(len(dataset), 'clip')}.")
        if left_out:
            say(f"Left out {counted(len(left_out), 'clip')}:")
            for clip in left_out:
                say(f"  {clip['cause']}")
        _say_estimate(confusion, clip_counts, dataset)
    if left_out:
        raise SystemExit(INCOMPLETE)


def _held_out_unit(dataset: Dataset) -> str:
    return dataset.grouping or "clips"


def _estimate(confusion: Confusion, dataset: Dataset) -> dict[str, Any]:
    return {
        "accuracy": confusion.accuracy,
        "held_out": _held_out_unit(dataset),
        "class_accuracy": confusion.class_accuracy,
        "most_confused": [mistake._asdict() for mistake in confusion.most_confused()],
    }


def _say_estimate(
    confusion: Confusion | None, clip_counts: dict[str, int], dataset: Dataset
) -> None:
    if confusion is None:
        say("No accuracy estimate: that takes at least two clips of every action.")
        return
    rows = [
        (label, clip_counts[label], f"{accuracy:.0%}")
        for label, accuracy in confusion.class_accuracy.items()
    ]
    say()
    say_table([("Action", "Clips", "Correct"), *rows])
    say()
    say(
        f"Cross-validated accuracy: {confusion.accuracy:.1%} "
        f"({confusion.correct} of {confusion.clips}) on held-out {_held_out_unit(dataset)}."
    )
    if dataset.groups is None:
        say("New people and cameras may score lower. A CSV list with subjects measures that.")
    for label, predicted, clips in confusion.most_confused():
        say(f"Confused: '{label}' was taken for '{predicted}' in {counted(clips, 'clip')}.")
    if confusion.accuracy < _GOOD_ACCURACY:
        say("More clips of the confused actions, by other people and from other angles, may help.")
