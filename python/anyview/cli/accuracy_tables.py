"""An evaluation of clips, as text."""

import shutil
from itertools import islice

from anyview.cli.console import counted, percent, say, say_table
from anyview.evaluation import Report


def say_accuracy(report: Report) -> None:
    pooled = report.confusion
    say(f"{report.dataset}, {report.protocol}: accuracy of the closest label (%)")
    say()
    accuracies = {name: column.accuracy for name, column in report.columns.items()}
    _say_columns(report, [*accuracies.items(), ("Mean", report.mean_accuracy)])
    tests = dict(zip(pooled.classes, pooled.counts.sum(axis=1), strict=True))
    shares = pooled.class_accuracy, report.class_right, report.class_unknown
    rows = [(name, tests[name], *(percent(it[name]) for it in shares)) for name in shares[0]]
    say_table([("Action", "Tests", "Closest", "Right", "Unknown"), *rows])
    say()
    say(f"Pooled: {percent(pooled.accuracy)} ({pooled.correct:,} of {pooled.clips:,} tests)")
    say(f"Right, with a refusal counted as wrong: {percent(report.right)}")
    say(f'Answered "unknown": {percent(report.unknown)}')
    say(f"Without a pose, counted as wrong: {counted(len(report.without_pose), 'clip')}")
    if report.unreadable:
        say(f"Unreadable, counted as wrong: {counted(len(report.unreadable), 'clip')}")


def _say_columns(report: Report, columns: list[tuple[str, float]]) -> None:
    """A row of figures as papers print it, continued below where the terminal is too narrow."""
    corner = "{Source}|{Target}" if report.protocol in ("cross-view", "view-pairs") else "Test"
    cell_width = 2 + max(len("100.0"), *(len(name) for name, _ in columns))
    room = shutil.get_terminal_size((100, 24)).columns - max(len(corner), len(report.descriptor))
    remaining = iter(columns)
    while part := dict(islice(remaining, max(room // cell_width, 1))):
        say_table([(corner, *part), (report.descriptor, *map(percent, part.values()))])
        say()
