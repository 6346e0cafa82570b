import csv
import json
import subprocess
import sys

import numpy as np
import pytest

import anyview
from anyview import datasets, mannequin, video
from cli.commands import invoke, output_of


@pytest.fixture(scope="module")
def squats():
    return mannequin.perform(["squat"] * 3, pause=0.4)


@pytest.fixture(scope="module")
def filmed(squats, tmp_path_factory):
    path = tmp_path_factory.mktemp("count") / "squats.mkv"
    squats.write_video(path, heading=60)
    return path


@pytest.fixture
def captured(squats, tmp_path):
    anyview.write_clip(squats.clip(), tmp_path / "squats.npz")
    return tmp_path / "squats.npz"


def test_each_repetition_is_measured(captured, squats):
    (found,) = json.loads(output_of("count", captured, "--json"))
    assert (found["file"], found["person"], found["count"]) == (str(captured), 0, 3)
    for row, (start, end, _) in zip(found["repetitions"], squats.ranges, strict=True):
        degrees = squats.clip().between(start, end).angles()[row["joint"]]
        assert (row["least"], row["most"]) == pytest.approx((degrees.min(), degrees.max()), abs=6)
        assert np.ptp(degrees) > 60 and row["extent"] == pytest.approx(1, abs=0.2)
        assert row["down"] + row["up"] == pytest.approx(row["end"] - row["start"], abs=0.002)
    lines = output_of("count", captured).splitlines()
    assert lines[0].endswith("person 0, 3 repetitions") and len(lines) == 5


def test_the_csv_is_a_list_of_ranges_once_it_has_labels(captured, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = list(csv.reader(output_of("count", captured.name, "--csv").splitlines()))
    (tmp_path / "lists").mkdir()
    with (tmp_path / "lists" / "ranges.csv").open("w", newline="") as file:
        csv.writer(file).writerows([rows[0], *([it[0], "squat", *it[2:]] for it in rows[1:])])
    data = datasets.load(tmp_path / "lists" / "ranges.csv")
    found = anyview.count(captured)[0].repetitions
    assert [it.excerpt.end for it in data] == pytest.approx([it.end for it in found], abs=0.001)
    assert (
        anyview.Recognizer().fit(data.clips, data.labels).recognize(data.clips[0]).label == "squat"
    )


def test_a_bad_file_does_not_stop_the_others(captured, tmp_path):
    anyview.write_clip(mannequin.perform("bow").clip(), tmp_path / "bow.npz")
    result = invoke("count", tmp_path / "none.npz", captured, tmp_path / "bow.npz", status=3)
    assert "none.npz" in result.stderr and "3 repetitions" in result.stdout
    assert "bow.npz: nothing repeats." in result.stdout
    invoke("count", tmp_path / "none.npz", status=1)
    assert "skeleton file" in invoke("count", captured, "-o", tmp_path / "a.mp4", status=2).stderr
    assert "separate commands" in invoke("count", captured, "-", status=2).stderr


def test_the_count_is_drawn_on_the_video(filmed, tmp_path):
    assert "3 repetitions" in output_of("count", filmed, "-o", tmp_path / "seen.mp4")
    frames = [it.rgb().astype(int) for it in video.read_frames(tmp_path / "seen.mp4")]
    first, last = (
        np.sum(np.abs(it - (0, 229, 255)).max(axis=2) < 40) for it in (frames[0], frames[-1])
    )
    assert last > first + 200
    assert "one of the inputs" in invoke("count", filmed, "-o", filmed, status=1).stderr


def test_a_live_source_gives_a_line_for_each_repetition(filmed, tmp_path):
    command = [sys.executable, "-m", "anyview", "count", "-", "--json", "-o", tmp_path / "seen.mp4"]
    with filmed.open("rb") as file:
        printed = subprocess.run(command, stdin=file, capture_output=True, check=True).stdout
    *rows, stop = map(json.loads, printed.splitlines())
    assert [(it["event"], it["number"]) for it in rows] == [("repetition", k) for k in (1, 2, 3)]
    assert all(it["most"] - it["least"] > 40 for it in rows) and stop["reason"] == "ended"
