"""A model that finds what `count` finds must be given the same measures."""

import csv
import io
import json
from dataclasses import replace

import pytest

import anyview
from anyview import mannequin
from anyview.recognition.answers import Segment
from anyview.recognition.model import Model
from cli.commands import output_of

PREDICT = ("predict", "moves.anyview", "set.npz", "--segments")
MEASURES = ["down", "up", "extent", "joint", "least", "most"]


@pytest.fixture
def segments(here, monkeypatch):
    """Three squats and then a pose that is held, which the model will answer with."""
    anyview.write_clip(mannequin.perform(["squat"] * 3).clip(), "set.npz")
    (counted,) = anyview.count("set.npz")
    found = [replace(it, label="squat") for it in counted.repetitions]
    found.append(Segment(counted.end, counted.end + 0.123456, "stand", 0.9, 0))
    monkeypatch.setattr(Model, "_segment_people", lambda *_: found)
    return found


def test_json_has_the_measures_of_count(segments):
    *squats, held = json.loads(output_of(*PREDICT, "--json"))
    (counted,) = json.loads(output_of("count", "set.npz", "--json"))
    for row, expected, segment in zip(squats, counted["repetitions"], segments[:3], strict=True):
        assert list(row) == [*held, "turn", *MEASURES]
        assert [row[key] for key in MEASURES] == [expected[key] for key in MEASURES]
        assert (row["start"], row["end"]) == (segment.start, segment.end)
    assert list(held) == ["file", "start", "end", "label", "score", "person"]


def test_csv_has_them_after_the_other_columns(segments):
    header, *squats, held = csv.reader(io.StringIO(output_of(*PREDICT, "--csv")))
    _, *counted = csv.reader(io.StringIO(output_of("count", "set.npz", "--csv")))
    assert header == ["file", "person", "start", "end", "label", "score", *MEASURES]
    assert [row[6:] for row in squats] == [row[-6:] for row in counted]
    assert held[6:] == [""] * 6


def test_the_table_has_dashes_for_what_is_unknown(segments):
    segments[0] = replace(segments[0], extent=None)
    header, first, second, _, held = map(str.split, output_of(*PREDICT).splitlines())
    counted = output_of("count", "set.npz").splitlines()[3].split()
    assert header[5:] == ["Score", "Down", "Up", "Extent", "Degrees"]
    assert (first[8], second[6:], held[6:]) == ("-", counted[3:], ["-"] * 4)


def test_a_table_of_held_poses_has_no_such_columns(segments):
    del segments[:3]
    assert output_of(*PREDICT).splitlines()[0].split()[-1] == "Score"
