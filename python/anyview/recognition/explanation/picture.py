"""An explanation as a picture: a strip of frames, coloured by evidence, above scores over time."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from os import PathLike
from textwrap import fill
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from anyview._support.arrays import Doubles
from anyview._support.figure import caption, saved_figure
from anyview._support.text import printable
from anyview.recognition.explanation.evidence import Moment, side_of
from anyview.recognition.explanation.stills import Still
from anyview.recognition.explanation.stretches import Stretch

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

EXPLANATION_CREATOR = "anyview explanation"

# Blue and red-orange stay apart for people who confuse red with green.
_FOR, _NEITHER, _AGAINST = "#1268d6", "#b9b9b9", "#e8431f"
_LINES = ("#111111", "#1a9850", "#9a4fc4", "#c99700", "#0097a7", "#d6549b", "#795548", "#607d8b")
# In log-odds. Evidence is shaded relative to the strongest, or to this if all of it is weaker.
_STRONG = 2
_INCHES = (12, 6.4)
_STRIP, _COURSE = (0.5, 0.36), (0.09, 0.3)  # Bottom and height, as shares of the picture's
_LEFT, _WIDTH = 0.05, 0.68
_MOST_BARS, _LOWEST_BAR = 12, 0.02
_BRIEF = 14  # Characters of a label where room is short


class Course(NamedTuple):
    times: Sequence[float]
    scores: Mapping[Any, Sequence[float]]
    """The label that is explained comes first."""


class Page(NamedTuple):
    path: str | PathLike[str]
    title: str
    sentence: str
    threshold: float
    stills: Sequence[Still]

    def draw_clip(
        self, parts: Mapping[str, float], moments: Sequence[Moment], course: Course
    ) -> None:
        name = f"'{caption(next(iter(course.scores)), _BRIEF)}'"
        # A photo has no course to leave room for.
        with self._figure(_WIDTH, _WIDTH, _STRIP[0] if moments else _COURSE[0]) as figure:
            bars = figure.add_axes((0.85, _STRIP[0], 0.14, _STRIP[1] - 0.04))
            _draw_bars(bars, parts, f"Which parts speak for {name}")
            ranking = figure.add_axes((0.85, _COURSE[0], 0.14, _COURSE[1]))
            self._draw_ranking(ranking, course)
            if not moments:
                return
            _draw_moments(figure.add_axes((_LEFT, _STRIP[0] - 0.055, _WIDTH, 0.045)), moments)
            span = moments[0].start, moments[-1].end
            axes = self._score_axes(figure, _WIDTH, span, "Score if the clip ended here")
            for at, scores in enumerate(course.scores.values()):
                axes.plot(course.times, scores, _LINES[at], lw=2, clip_on=False, zorder=9 - at)

    def draw_recording(
        self, stretches: Sequence[Stretch], shown: Sequence[Stretch], span: tuple[float, float]
    ) -> None:
        """`shown` are the stretches of the stills."""
        from matplotlib.patches import ConnectionPatch, Patch, Rectangle

        width = 0.94
        labels = dict.fromkeys(it.label for it in stretches)
        colours = {label: _LINES[1 + at % (len(_LINES) - 1)] for at, label in enumerate(labels)}
        with self._figure(width, 0.2, _STRIP[0]) as figure:
            strip, axes = figure.axes[:], self._score_axes(figure, width, span, "Score")
            for it in stretches:
                size = it.end - it.start, max(it.score, _LOWEST_BAR)
                style = _bar_style(colours[it.label], it.found)
                axes.add_artist(Rectangle((it.start, 0), *size, **style))
            for cell, it in zip(strip, shown, strict=True):
                verdict = "found" if it.found else "turned down"
                text = f"{caption(it.label, _BRIEF)} {it.score:.2f}\n{verdict}"
                cell.set_title(text, fontsize=9, color=colours[it.label], fontweight="bold", pad=3)
                top = (it.start + it.end) / 2, max(it.score, _LOWEST_BAR)
                line = ConnectionPatch((0.5, 0), top, cell.transAxes, axes.transData, color="0.7")
                figure.add_artist(line)
            keys = {f" {caption(label)}": Patch(color=it) for label, it in colours.items()}
            keys = dict(list(keys.items())[:_MOST_BARS]) | {
                "Found": Patch(**_bar_style("0.4", True)),
                "Turned down": Patch(**_bar_style("0.4", False)),
                "Limb speaks for the label": Patch(color=_FOR),
                "Against it": Patch(color=_AGAINST),
            }
            figure.legend(
                [*keys.values()],
                [*keys],
                loc="upper center",
                bbox_to_anchor=(0.5, 0.01),
                ncols=8,
                frameon=False,
                fontsize=9,
            )

    @contextmanager
    def _figure(self, width: float, widest: float, bottom: float) -> Iterator["Figure"]:
        """With the words and the stills, which share the `width` and are at most the `widest`."""
        with saved_figure(self.path, EXPLANATION_CREATOR) as figure:
            figure.set_size_inches(_INCHES)
            title = printable(self.title)
            title = title if len(title) <= 90 else f"…{title[-89:]}"
            sentence = fill(printable(self.sentence), 135, max_lines=4)
            figure.text(_LEFT, 0.935, sentence, fontsize=11, va="bottom")
            above = 0.945 + 0.03 * len(sentence.splitlines())
            figure.text(_LEFT, above, title, fontsize=14, fontweight="bold", va="bottom")
            slot = width / max(len(self.stills), 1)
            cell = min(slot, widest) - 0.004
            for at, still in enumerate(self.stills):
                box = (_LEFT + (at + 0.5) * slot - cell / 2, bottom, cell, sum(_STRIP) - bottom)
                shape = np.multiply(box[2:], _INCHES)
                _draw_still(figure.add_axes(box), still, shape)
            yield figure

    def _score_axes(
        self, figure: "Figure", width: float, span: tuple[float, float], name: str
    ) -> "Axes":
        axes = figure.add_axes((_LEFT, _COURSE[0], width, _COURSE[1]), xlim=span, ylim=(0, 1))
        axes.set(xlabel="Seconds", ylabel=name)
        axes.spines[["top", "right"]].set_visible(False)
        axes.axhline(self.threshold, color="0.45", linestyle="--", linewidth=1)
        axes.text(span[0], self.threshold, " threshold", va="bottom", color="0.2", fontsize=9)
        return axes

    def _draw_ranking(self, axes: "Axes", course: Course) -> None:
        finals = [(label, scores[-1]) for label, scores in course.scores.items()]
        for (label, score), colour in sorted(
            zip(finals, _LINES, strict=False), key=lambda it: it[0][1]
        ):
            place = len(axes.patches)
            axes.bar_label(
                axes.barh(place, score, 0.6, color=colour),
                fmt="%.2f",
                padding=3,
                bbox={"facecolor": "white", "linewidth": 0, "pad": 1},
            )
            name = f"{caption(label, _BRIEF)}  "
            axes.text(0, place, name, ha="right", va="center", color=colour, fontweight="bold")
        axes.axvline(self.threshold, color="0.45", linestyle="--", linewidth=1, zorder=0)
        axes.set(
            xlim=(0, 1), xticks=[0, 0.5, 1], yticks=[], ylim=(len(finals) - 4.5, len(finals) - 0.5)
        )
        axes.set_title("Scores of the whole clip", fontsize=10, loc="right")
        axes.spines[["top", "right"]].set_visible(False)


def _bar_style(colour: str, found: bool) -> dict[str, Any]:
    if found:
        return {"facecolor": colour, "edgecolor": "white", "alpha": 0.75}
    return {"facecolor": "none", "edgecolor": colour, "hatch": "////"}


def _strongest(evidence: ArrayLike) -> float:
    return float(np.nanmax(np.abs(np.asarray(evidence)), initial=_STRONG))


def _shades(evidence: ArrayLike) -> Any:
    from matplotlib.colors import LinearSegmentedColormap

    stops = [(0, _AGAINST), (0.2, _AGAINST), (0.5, _NEITHER), (0.8, _FOR), (1, _FOR)]
    shades = LinearSegmentedColormap.from_list("evidence", stops)
    return shades(0.5 + np.asarray(evidence) / (2 * _strongest(evidence)))


def _draw_still(axes: "Axes", still: Still, shape: Doubles) -> None:
    from matplotlib.collections import LineCollection

    axes.set(xticks=[], yticks=[], facecolor="0.95")
    axes.spines[:].set_visible(False)
    if still.picture is not None:
        width, height = still.picture_size
        # Paled, so that the colours that mean something stand out.
        grey = still.picture.mean(axis=2)
        axes.imshow(grey, "gray", vmin=-100, vmax=270, extent=(0, width, height, 0), aspect="auto")
    counts = np.isfinite(still.evidence)
    order = np.argsort(np.abs(still.evidence))[: counts.sum()]
    for colours, thickness in (("white", 5.5), (_shades(still.evidence)[order], 3.5)):
        bones = list(still.bones[order])
        axes.add_collection(
            LineCollection(bones, colors=colours, linewidths=thickness, capstyle="round")
        )
    (x, y), (across, down) = still.centre, 0.6 * shape * (still.size / shape).max() + 1e-6
    axes.set(xlim=(x - across, x + across), ylim=(y + down, y - down))


def _draw_bars(axes: "Axes", parts: Mapping[str, float], title: str) -> None:
    strongest = sorted(parts, key=lambda name: -abs(parts[name]))[:_MOST_BARS]
    shown = {name: value for name, value in parts.items() if name in strongest}
    names = [caption(name.replace(" person's", ":"), 24) for name in shown]
    axes.barh(range(len(shown)), [*shown.values()], 0.7, color=_shades([*shown.values()]))
    axes.set_yticks(range(len(shown)), names, fontsize=10 if len(shown) < 9 else 8)
    reach = 1.1 * _strongest([*shown.values()])
    axes.set(xlim=(-reach, reach), ylim=(len(shown) - 0.5, -0.5))
    axes.set_xticks([-reach / 2, reach / 2], ["against", "for"])
    axes.axvline(0, color="0.3", linewidth=0.8)
    axes.set_title(title, fontsize=10, loc="right")
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


def _draw_moments(axes: "Axes", moments: Sequence[Moment]) -> None:
    axes.set_axis_off()
    axes.set_xlim(0, len(moments))
    shades = _shades([it.evidence for it in moments])
    for at, side in enumerate(side_of(it.evidence) for it in moments):
        axes.axvspan(
            at, at + 1, facecolor=shades[at] if side else "0.9", edgecolor="w", linewidth=3
        )
        words = f"moment {side}" if side else "little effect"
        style = {"color": "white", "fontweight": "bold"} if side else {"color": "0.3"}
        axes.text(at + 0.5, 0.45, words, style, ha="center", va="center", size=9)
