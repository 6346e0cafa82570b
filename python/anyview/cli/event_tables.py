"""An evaluation of events, as text."""

from anyview.cli.console import counted, say, say_table
from anyview.evaluation import EventReport
from anyview.evaluation.events.scores import EventScore

_HEADINGS = (
    ("", "", "False", "False", "Count", "Within", "Alarm after", "Alarm after"),
    ("Found", "Recall", "events", "an hour", "error", "one", "the start", "the end"),
)


def say_events(report: EventReport) -> None:
    footage = f"{counted(len(report.recordings), 'recording')}, {60 * report.hours:,.1f} minutes"
    say(f"{report.dataset}: events on held-out {report.held_out} ({footage})")
    actions, total = list(report.actions.items()), report.total
    _say_scores("Action", [*actions, ("All", total)] if len(actions) > 1 else actions)
    others = [(f"{threshold:.2f}", score) for threshold, score in report.thresholds.items()]
    _say_scores("Threshold", sorted([*others, (f"{report.threshold:.2f} (own)", total)]))
    say()
    say("Delays are medians. An action that happens without a label counts as a false event.")
    if report.without_pose or report.unreadable:
        say(
            f"Tested, but not trained on: {len(report.without_pose):,} without a pose, "
            f"{len(report.unreadable):,} unreadable"
        )


def _say_scores(corner: str, scores: list[tuple[str, EventScore]]) -> None:
    say()
    above, below = _HEADINGS
    say_table([("", *above), (corner, *below), *((name, *_cells(it)) for name, it in scores)])


def _cells(score: EventScore) -> list[str]:
    figures = (
        (score.recall, "{:.0%}"),
        (score.false_events, "{:,}"),
        (score.false_per_hour, "{:,.1f}"),
        (score.count_error, "{:.2f}"),
        (score.counted_within_one, "{:.0%}"),
        (score.delay_after_start, "{:+.2f} s"),
        (score.delay_after_end, "{:+.2f} s"),
    )
    cells = ["-" if value is None else form.format(value) for value, form in figures]
    return [f"{score.found:,}/{score.ranges:,}", *cells]
