"""What `train` says about a model and its clips: estimates, suspects, and what to record next."""

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from anyview.cli.console import counted, say, say_table
from anyview.clips.scene import Skeletons, everybody_in
from anyview.datasets import Dataset
from anyview.evaluation import Confusion
from anyview.recognition.answers import Result
from anyview.recognition.labels import BACKGROUND

if TYPE_CHECKING:
    from anyview.training.recognizer import Recognizer

_ENOUGH_CLIPS, _ENOUGH_PEOPLE, _GOOD = 5, 3, 0.85
_SUSPECTS_SHOWN = 20
_KINDS = {
    "counted": "Counted",
    "held": "Held, for as long as it lasts",
    "single": "Single, like a fall",
}


def review(model: "Recognizer", dataset: Dataset) -> dict[str, Any]:
    """`dataset` holds the skeletons that the model was fitted on."""
    from anyview.training.suspects import suspects

    trial, labels = model._trial, dataset.labels
    results: list[Result | None] = [None] * len(dataset)
    estimate = None
    if trial is not None:
        closest = model.classes_[trial.closest].tolist()
        for index in np.flatnonzero(np.isfinite(trial.scores)).tolist():
            best, score = closest[index], float(trial.scores[index])
            known = score >= model.threshold_
            results[index] = Result(
                best if known else None, score, "known" if known else "unknown", best
            )
        refusals = np.where(
            np.isnan(trial.untrained_scores), np.nan, trial.untrained_scores < model.threshold_
        )
        estimate = _estimate(dataset, results, refusals)
    clips = [everybody_in(it)[0] for it in dataset.clips if isinstance(it, Skeletons)]
    found = suspects(clips, labels, results)
    counts = zip(dataset, model.repetitions_.tolist(), strict=True)
    return {
        "kinds": {label: kind for label, kind in model.kinds_.items() if label != BACKGROUND},
        "sets": [{"file": it.name, "repetitions": count} for it, count in counts if count > 1],
        "estimate": estimate,
        "suspects": [
            {"file": dataset.samples[index].name, "kind": kind, "reason": reason}
            for index, kind, reason in found
        ],
        "advice": list(
            _advice(dataset, estimate, {it.clip for it in found if it.kind == "duplicate"})
        ),
    }


def _estimate(
    dataset: Dataset, results: list[Result | None], refusals: np.ndarray
) -> dict[str, Any]:
    """Of the clips that have a result. Training left the others out, or did not try them."""
    labels = np.array(dataset.labels)
    tried = [(label, it.closest) for label, it in zip(dataset.labels, results, strict=True) if it]
    confusion = Confusion.of(*zip(*tried, strict=True))
    # For a background clip, "unknown" is as good an answer as "background".
    right = np.array(
        [
            (result.label or BACKGROUND) == label if result else np.nan
            for result, label in zip(results, labels, strict=True)
        ]
    )
    # Leaving out the only action, or the background, says nothing about untrained actions.
    actions = set(labels) - {BACKGROUND}
    refusals = np.where((labels != BACKGROUND) & (len(actions) > 1), refusals, np.nan)
    return {
        "accuracy": confusion.accuracy,
        "right": _mean(right),
        "refused": _mean(refusals),
        "held_out": dataset.grouping or "clips",
        "class_accuracy": confusion.class_accuracy,
        "class_right": {name: _mean(right[labels == name]) for name in confusion.classes},
        "class_refused": {name: _mean(refusals[labels == name]) for name in confusion.classes},
        "most_confused": [mistake._asdict() for mistake in confusion.most_confused()],
    }


def _mean(values: np.ndarray) -> float | None:
    return float(np.nanmean(values)) if np.isfinite(values).any() else None


def _advice(dataset: Dataset, estimate: dict[str, Any] | None, copies: set[int]) -> Iterator[str]:
    takes = Counter(label for index, label in enumerate(dataset.labels) if index not in copies)
    actions = sorted(set(dataset.labels) - {BACKGROUND})
    if few := [name for name in actions if takes[name] < _ENOUGH_CLIPS]:
        yield f"More takes of {_listed(few)}: at least {_ENOUGH_CLIPS} of each."
    if estimate:
        weak = [name for name in actions if (estimate["class_right"][name] or 0) < _GOOD]
        if weak := [name for name in weak if name not in few]:
            yield f"More takes of {_listed(weak)}, by other people and from other angles."
    if dataset.subjects is None:
        yield "Other people, if these clips are all of one. A CSV list with subjects tests on them."
    elif len(set(dataset.subjects)) < _ENOUGH_PEOPLE:
        yield f"Other people: at least {_ENOUGH_PEOPLE} in all."
    if BACKGROUND not in takes:
        yield f"Whatever else happens in front of the camera, labelled '{BACKGROUND}'."


def _listed(names: list[str]) -> str:
    return ", ".join(f"'{name}'" for name in names)


def say_review(content: dict[str, Any], clip_counts: dict[str, int]) -> None:
    say()
    if content["estimate"]:
        _say_estimate(content["estimate"], clip_counts)
    else:
        say("No accuracy estimate: that takes at least two different clips of every action.")
    say()
    for kind, meaning in _KINDS.items():
        if names := [label for label, own in content["kinds"].items() if own == kind]:
            say(f"{meaning}: {_listed(names)}.")
    for it in content["sets"][:_SUSPECTS_SHOWN]:
        say("  {file} was cut into {repetitions} repetitions.".format(**it))
    if len(content["sets"]) > _SUSPECTS_SHOWN:
        say(f"  And {len(content['sets']) - _SUSPECTS_SHOWN} more; --json lists all.")
    if found := content["suspects"]:
        say()
        say("Look at these clips:")
        for suspect in found[:_SUSPECTS_SHOWN]:
            say("  {file} ({kind}): {reason}.".format(**suspect))
        if len(found) > _SUSPECTS_SHOWN:
            say(f"  And {len(found) - _SUSPECTS_SHOWN} more; --json lists all.")
    if content["advice"]:
        say()
        say("Record next:")
        for line in content["advice"]:
            say(f"  {line}")


def _say_estimate(estimate: dict[str, Any], clip_counts: dict[str, int]) -> None:
    columns = [estimate[key] for key in ("class_accuracy", "class_right", "class_refused")]
    rows = [
        (label, count, *(_percent(column[label]) for column in columns))
        for label, count in clip_counts.items()
    ]
    totals = (_percent(estimate[key]) for key in ("accuracy", "right", "refused"))
    header = ("Action", "Clips", "Closest", "Right", "Refused")
    say_table([header, *rows, ("All", sum(clip_counts.values()), *totals)])
    say()
    say(f"Measured on held-out {estimate['held_out']}. Closest: the best label is the clip's own.")
    say('Right: that label is also returned, and not "unknown".')
    say('Refused: a model that was not taught this action answers "unknown" for it.')
    for it in estimate["most_confused"]:
        label, predicted, clips = it.values()
        say(f"Confused: '{label}' was taken for '{predicted}' in {counted(clips, 'clip')}.")


def _percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.0%}"
