"""Truth above findings, as a picture."""

import math
from collections.abc import Iterator, Sequence
from os import PathLike
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING, Any, NamedTuple

from anyview._support.figure import caption, saved_figure
from anyview.evaluation.events.findings import Finding, Truth
from anyview.evaluation.events.scores import Playback

if TYPE_CHECKING:
    from matplotlib.axes import Axes

TIMELINE_CREATOR = "anyview timeline"
_WIDTH_INCHES = 11
_ROW_INCHES = 0.44
_CHARACTER_INCHES = 0.07
_THINNEST_INCHES = 0.03  # A bar must show between its white edges.
_LANE = 0.37  # Of a row's height
_RANGES_ACROSS = 60  # More would leave a typical range too narrow to see.
_MAX_ROWS_OF_A_RECORDING = 60
_MAX_ROWS = 300
_MISTAKE: dict[str, Any] = {"marker": "x", "color": "black", "markersize": 6, "linestyle": ""}
_ALARM: dict[str, Any] = {**_MISTAKE, "marker": "^", "markersize": 3.5}


class _Row(NamedTuple):
    playback: Playback
    start: float
    end: float


def draw_timeline(
    playbacks: Sequence[Playback], labels: Sequence[str], title: str, path: str | PathLike[str]
) -> None:
    """A row for each recording, on one scale. A long one continues in further rows."""
    from matplotlib import colormaps

    width = _row_seconds(playbacks)
    rows = [row for playback in playbacks for row in _rows(playback, width)]
    if len(rows) > _MAX_ROWS:
        worst = sorted(range(len(rows)), key=lambda at: -len(_mistakes(rows[at])))[:_MAX_ROWS]
        title += f". The {_MAX_ROWS} of {len(rows):,} rows with the most mistakes"
        rows = [rows[at] for at in sorted(worst)]
    # Its dark shades come first, and then their light twins.
    shades = [colormaps["tab20"](at, alpha=0.7) for at in (*range(0, 20, 2), *range(1, 20, 2))]
    colours = {label: shades[at % len(shades)] for at, label in enumerate(labels)}

    with saved_figure(path, TIMELINE_CREATOR) as figure:
        figure.set_size_inches(_WIDTH_INCHES, _ROW_INCHES * len(rows))
        axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(len(rows) - 0.5, -0.5))
        for place, row in enumerate(rows):
            _draw_row(axes, row, place, colours)
        axes.set_yticks(range(len(rows)), _row_names(rows), fontsize=8)
        axes.tick_params(left=False, top=True, labeltop=True, labelsize=8)
        axes.spines[["left", "right"]].set_visible(False)
        axes.set_xlabel("Seconds into the row. Each row has the truth above the findings.")
        _draw_legend(axes, colours, title)


def _extent(playback: Playback) -> tuple[float, float]:
    if playback.end > playback.start or not playback.ranges:
        return playback.start, playback.end
    return min(it.start for it in playback.ranges), max(it.end for it in playback.ranges)


def _row_seconds(playbacks: Sequence[Playback]) -> float:
    longest = max(end - start for start, end in map(_extent, playbacks))
    typical = median([truth.end - truth.start for it in playbacks for truth in it.ranges] or [0])
    wanted = max(_RANGES_ACROSS * typical, longest / _MAX_ROWS_OF_A_RECORDING)
    return min(60 * math.ceil(wanted / 60), longest) or 1


def _rows(playback: Playback, width: float) -> Iterator[_Row]:
    start, end = _extent(playback)
    for number in range(max(math.ceil((end - start) / width), 1)):
        yield _Row(playback, start + number * width, min(start + (number + 1) * width, end))


def _row_names(rows: Sequence[_Row]) -> list[str]:
    """File names, with their folders if two are the same, and the time at which a row begins."""
    paths = {Path(row.playback.recording) for row in rows}
    parts = 1 if len({path.name for path in paths}) == len(paths) else 2
    names = []
    for playback, start, _ in rows:
        name = caption("/".join(Path(playback.recording).parts[-parts:]))
        minutes, seconds = divmod(round(start), 60)
        remarks = ["not played"] if playback.end == playback.start else []
        if start >= 1:
            remarks.append(f"from {minutes // 60}:{minutes % 60:02}:{seconds:02}")
        names.append(f"{name}\n{', '.join(remarks)}" if remarks else name)
    return names


def _mistakes(row: _Row) -> list[tuple[float, float]]:
    """The middle of each missed range and false event, and its lane's offset from the row's."""
    missed = [((it.start + it.end) / 2, -_LANE / 2) for it in row.playback.ranges if not it.finding]
    false = [((it.start + it.end) / 2, _LANE / 2) for it in row.playback.false_events]
    return [(middle, offset) for middle, offset in missed + false if row.start <= middle <= row.end]


def _draw_row(axes: "Axes", row: _Row, place: int, colours: dict[str, Any]) -> None:
    lanes: dict[float, Sequence[Truth | Finding]] = {
        place - _LANE: row.playback.ranges,
        place: row.playback.findings,
    }
    for top, spans in lanes.items():
        axes.broken_barh([(0, row.end - row.start)], (top, _LANE), facecolor="0.93", edgecolor="w")
        _draw_lane(
            axes,
            row,
            [it for it in spans if it.start < row.end and it.end > row.start],
            top,
            colours,
        )
    alarms = [
        it.alarm_time for it in row.playback.findings if row.start <= it.alarm_time <= row.end
    ]
    marks = [(_ALARM, [(alarm, _LANE + 0.04) for alarm in alarms]), (_MISTAKE, _mistakes(row))]
    for style, points in marks:
        across, down = [at - row.start for at, _ in points], [place + it for _, it in points]
        axes.plot(across, down, clip_on=False, in_layout=False, **style)


def _draw_lane(
    axes: "Axes", row: _Row, spans: Sequence[Truth | Finding], top: float, colours: dict[str, Any]
) -> None:
    """Spans that overlap, as those of two people do, share the lane's height."""
    inches_a_second = _WIDTH_INCHES / axes.get_xlim()[1]
    levels = _stacked(spans)
    for level, members in enumerate(levels):
        height = _LANE / len(levels)
        starts = [max(it.start, row.start) for it in members]
        bars = [
            (at - row.start, max(min(it.end, row.end) - at, _THINNEST_INCHES / inches_a_second))
            for it, at in zip(members, starts, strict=True)
        ]
        fills = [colours[it.label] for it in members]
        axes.broken_barh(
            bars,
            (top + level * height, height),
            facecolors=fills,
            edgecolor="w",
            linewidth=0.9,
        )
        for (left, length), span in zip(bars, members, strict=True):
            text = f" {caption(span.label)}"
            # The middle is kept free for the mark of a mistake.
            if len(levels) == 1 and _CHARACTER_INCHES * len(text) < length * inches_a_second / 2:
                axes.text(left, top + height / 2, text, fontsize=7, va="center_baseline")


def _stacked(spans: Sequence[Truth | Finding]) -> list[list[Truth | Finding]]:
    levels: list[list[Truth | Finding]] = []
    for span in spans:
        if free := next((level for level in levels if level[-1].end <= span.start), None):
            free.append(span)
        else:
            levels.append([span])
    return levels


def _draw_legend(axes: "Axes", colours: dict[str, Any], title: str) -> None:
    from matplotlib.lines import Line2D
    from matplotlib.patches import Patch

    patches = [Patch(facecolor=colour) for colour in colours.values()]
    handles = [*patches, Line2D([], [], **_MISTAKE), Line2D([], [], **_ALARM)]
    # Older matplotlib drops a name that starts with an underscore.
    names = [*(f" {caption(label)}" for label in colours), "Missed or false", "Start event given"]
    columns = min(120 // (max(map(len, names)) + 4), len(names))
    axes.legend(
        handles,
        names,
        title=title,
        loc="lower center",
        bbox_to_anchor=(0.5, 1),
        borderaxespad=2.2,
        ncols=columns,
        fontsize=9,
        frameon=False,
    )
