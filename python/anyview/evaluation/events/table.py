"""The figures of events, as a table."""

from anyview._support.tables import Table
from anyview.evaluation.events.scores import EventScore

_HEADINGS = (
    ("", "", "False", "False", "Count", "Within", "Alarm after", "Alarm after"),
    ("Found", "Recall", "events", "an hour", "error", "one", "the start", "the end"),
)


def score_table(corner: str, scores: list[tuple[str, EventScore]]) -> Table:
    above, below = _HEADINGS
    rows = [(name, *_cells(it)) for name, it in scores]
    return Table([("", *above), (corner, *below), *rows], heading_rows=2)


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
