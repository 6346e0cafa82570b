import shutil
import time
from dataclasses import replace
from pathlib import Path

import click

from anyview import evaluation
from anyview.cli import options
from anyview.cli.console import INCOMPLETE, note, progress, say, say_blocks, say_json
from anyview.cli.models import load_model
from anyview.cli.output_kinds import CONFUSION, TIMELINE
from anyview.cli.outputs import check_output
from anyview.cli.training import files_behind, load_dataset, new_recognizer
from anyview.pose.settings import PoseSettings
from anyview.recognition.model import Model


@click.command()
@click.argument("data", type=options.EXISTING)
@click.option(
    "--model", "model_path", type=options.EXISTING, help="Test this model, and train none."
)
@click.option(
    "--protocol",
    type=click.Choice(list(evaluation.PROTOCOLS)),
    help="[default: a list's split column, a published set's usual one, else the strictest that "
    "DATA allows]",
)
@click.option("--test-camera", metavar="NAME", help="Test only this camera's clips.")
@click.option(
    "--without-camera", metavar="NAME", multiple=True, help="Use none of this camera's clips."
)
@click.option(
    "--confusion", type=options.OUTPUT, help="Draw the confusion matrix (.png, .svg or .pdf)."
)
@click.option(
    "--events", is_flag=True, help="Play held-out recordings whole, and judge the events found."
)
@click.option(
    "--timeline",
    type=options.OUTPUT,
    help="With --events: draw truth above findings (.png, .svg or .pdf).",
)
@options.force
@options.threshold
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
def evaluate(
    data: Path,
    model_path: Path | None,
    protocol: str | None,
    test_camera: str | None,
    without_camera: tuple[str, ...],
    confusion: Path | None,
    events: bool,
    timeline: Path | None,
    force: bool,
    threshold: float | None,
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
    """Measure accuracy on unseen cameras or people, or that of a saved model.

    DATA is a published data set, a folder with one subfolder per action, or a CSV list with the
    columns path, label, subject, camera and, for a division of your own, split. --events needs
    ranges: a list with start and end.
    """
    if events and (protocol or test_camera or confusion):
        raise click.UsageError(
            "--events holds out people or recordings, and draws with --timeline. It does not go "
            "with --protocol, --test-camera or --confusion."
        )
    if timeline and not events:
        raise click.UsageError("--timeline needs --events.")
    if model_path and (descriptor or pairs):
        raise click.UsageError("--descriptor and --pairs are for training. --model has its own.")
    if threshold is not None and not model_path:
        raise click.UsageError("--threshold needs --model.")
    started = time.perf_counter()
    dataset = load_dataset(data, kind)
    if picture := timeline or confusion:
        inputs = [*files_behind(dataset, data), model_path]
        check_output(picture, TIMELINE if events else CONFUSION, inputs, force)
    if absent := set(without_camera).difference(dataset.cameras or ()):
        raise click.UsageError(f"{data} has no camera {', '.join(map(repr, absent))}.")
    kept = [sample for sample in dataset if sample.camera not in without_camera]
    dataset, pose = (
        replace(dataset, samples=kept),
        PoseSettings(fps=fps, field_of_view=field_of_view),
    )
    recognizer: Model
    if model_path:
        recognizer = load_model(model_path, pose, jobs, threshold)
    else:
        recognizer = new_recognizer(descriptor, jobs)
        recognizer.pose = pose.but(pairs=pairs or None, hands=hands)
    report: evaluation.Report | evaluation.EventReport
    if events:
        report = evaluation.evaluate_events(
            dataset, recognizer, device=device, cache=cache, progress=progress
        )
        blocks, draw = report._blocks(), report.draw_timeline
    else:
        report = evaluation.evaluate(
            dataset,
            recognizer,
            protocol,
            test_camera=test_camera,
            device=device,
            cache=cache,
            progress=progress,
        )
        blocks = report._blocks(shutil.get_terminal_size((100, 24)).columns)
        draw = report.draw_confusion
    seconds = time.perf_counter() - started

    for cause in report.without_pose + report.unreadable:
        note(f"{'Not trained on' if events and not model_path else 'Counted as wrong'}: {cause}")
    if as_json:
        say_json(report.to_dict() | {"seconds": seconds})
    else:
        say_blocks(blocks)
        say(f"Elapsed: {seconds:.1f} s")
    if picture:
        draw(picture)
    if report.unreadable:
        raise SystemExit(INCOMPLETE)
