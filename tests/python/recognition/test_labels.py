from enum import Enum, IntEnum, StrEnum

import numpy as np
import pytest

from anyview import InputError, Recognizer, mannequin
from anyview.datasets import Dataset, Sample
from anyview.evaluation import evaluate

CLIPS, NAMES = mannequin.labelled_clips(4, ["kick", "wave"])
KINDS = [
    Enum("Movement", {"KICK": "kick", "WAVE": "wave"}, type=str),
    StrEnum("Movement", ["KICK", "WAVE"]),
    IntEnum("Movement", ["KICK", "WAVE"]),
    Enum("Movement", {"KICK": 0.5, "WAVE": 1.5}, type=float),
]


@pytest.mark.parametrize("kind", KINDS)
def test_members_of_an_enum_are_labels(kind):
    labels = [kind[name.upper()] for name in NAMES]
    model = Recognizer().fit(CLIPS, labels)
    assert model.classes_.tolist() == [member.value for member in kind]
    assert model.predict(CLIPS).tolist() == labels
    assert model.score(CLIPS, labels) == 1


def test_members_of_an_enum_are_told_apart_in_an_evaluation():
    kind, people = KINDS[0], list(Enum("Person", {"A": "a", "B": "b"}, type=str)) * 4
    samples = list(map(Sample, CLIPS, [kind[name.upper()] for name in NAMES], people))
    report = evaluate(Dataset("moves", samples))
    assert (list(report.columns), report.mean_accuracy) == (["a", "b"], 1)


@pytest.mark.parametrize("labels", [["a", "a\0", "b"], [2**53, 2**53 + 1, 0.5]])
def test_labels_that_an_array_would_merge_are_refused(labels):
    with pytest.raises(InputError, match="cannot be told apart"):
        Recognizer().fit(CLIPS[:6], labels * 2)


@pytest.mark.parametrize("spelling", ["Background", "BACKGROUND ", np.str_("Background")])
def test_background_is_background_in_any_letter_case(spelling):
    clips, names = mannequin.labelled_clips(4, ["kick", "wave", "background"])
    labels = [spelling if name == "background" else name for name in names]
    model = Recognizer().fit(clips, labels)
    assert model.classes_.tolist() == ["background", "kick", "wave"]
    assert model.score(clips, labels) == 1
    recording = mannequin.perform(["background", "wave", "background"], 9, pause=1).clip()
    assert [segment.label for segment in model.segment(recording)] == ["wave"]
