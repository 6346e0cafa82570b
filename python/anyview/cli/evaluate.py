import shutil
import time
from dataclasses import replace
from itertools import islice
from pathlib import Path

import click

from anyview import evaluation
from anyview.cli import options
from anyview.cli.console import INCOMPLETE, counted, note, progress, say, say_json, say_table
from anyview.cli.output_kinds import FIGURE
from anyview.cli.outputs import check_output
from anyview.cli.training import files_behind, load_dataset, new_recognizer


@click.command()
@click.argument("data", type=options.EXISTING)
@click.option(
    "--protocol",
    type=click.Choice(list(evaluation.PROTOCOLS)),
    help="[default: a published set's usual one, else the strictest that DATA allows]",
)
@click.option("--test-camera", metavar="NAME", help="Test only this camera's clips.")
@click.option(
    "--without-camera", metavar="NAME", multiple=True, help="Use none of this camera's clips."
)
@click.option(
    "--confusion", type=options.OUTPUT, help="Draw the confusion matrix (.png, .svg or .pdf)."
)
@options.force
@options.descriptor
@options.dataset
@options.jobs
@options.device
@options.cache
@options.as_json
def evaluate(
    data: Path,
    protocol: str | None,
    test_camera: str | None,
    without_camera: tuple[str, ...],
    confusion: Path | None,
    force: bool,
    descriptor: str | None,
    kind: str | None,
    jobs: int | None,
    device: str,
    cache: bool,
    as_json: bool,
) -> None:
    """Measure accuracy on unseen cameras or people.

    DATA is a published data set, a folder with one subfolder per action, or a CSV list with the
    columns path, label, subject and camera.
    """
    started = time.perf_counter()
    dataset = load_dataset(data, kind)
    if confusion:
        check_output(confusion, FIGURE, files_behind(dataset, data), force)
    if absent := set(without_camera).difference(dataset.cameras or ()):
        raise click.UsageError(f"{data} has no camera {', '.join(map(repr, absent))}.")
    kept = [sample for sample in dataset if sample.camera not in without_camera]
    report = evaluation.evaluate(
        replace(dataset, samples=kept),
        new_recognizer(descriptor, jobs),
        protocol,
        test_camera=test_camera,
        device=device,
        cache=cache,
        progress=progress,
    )
    report = replace(report, seconds=time.perf_counter() - started)

    for cause in report.without_pose + report.unreadable:
        note(f"Counted as wrong: {cause}")
    if as_json:
        say_json(report.to_dict())
    else:
        _say_report(report)
    if confusion:
        report.draw_confusion(confusion)
    if report.unreadable:
        raise SystemExit(INCOMPLETE)


def _say_report(report: evaluation.Report) -> None:
    pooled = report.confusion
    say(f"{report.dataset}, {report.protocol}: accuracy of the closest label (%)")
    say()
    accuracies = {name: column.accuracy for name, column in report.columns.items()}
    _say_columns(report, [*accuracies.items(), ("Mean", report.mean_accuracy)])
    tests = dict(zip(pooled.classes, pooled.counts.sum(axis=1), strict=True))
    shares = pooled.class_accuracy, report.class_right, report.class_unknown
    rows = [(name, tests[name], *(_percent(it[name]) for it in shares)) for name in shares[0]]
    say_table([("Action", "Tests", "Closest", "Right", "Unknown"), *rows])
    say()
    say(f"Pooled: {_percent(pooled.accuracy)} ({pooled.correct:,} of {pooled.clips:,} tests)")
    say(f"Right, with a refusal counted as wrong: {_percent(report.right)}")
    say(f'Answered "unknown": {_percent(report.unknown)}')
    say(f"Without a pose, counted as wrong: {counted(len(report.without_pose), 'clip')}")
    if report.unreadable:
        say(f"Unreadable, counted as wrong: {counted(len(report.unreadable), 'clip')}")
    say(f"Elapsed: {report.seconds:.1f} s")


def _say_columns(report: evaluation.Report, columns: list[tuple[str, float]]) -> None:
    """A row of figures as papers print it, continued below where the terminal is too narrow."""
    corner = "{Source}|{Target}" if report.protocol in ("cross-view", "view-pairs") else "Test"
    cell_width = 2 + max(len("100.0"), *(len(name) for name, _ in columns))
    room = shutil.get_terminal_size((100, 24)).columns - max(len(corner), len(report.descriptor))
    remaining = iter(columns)
    while part := dict(islice(remaining, max(room // cell_width, 1))):
        say_table([(corner, *part), (report.descriptor, *map(_percent, part.values()))])
        say()


def _percent(share: float) -> str:
    return f"{100 * share:.1f}"
