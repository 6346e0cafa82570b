"""No command replaces a file that is not anyview's own output of the same kind."""

import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from matplotlib.figure import Figure

from anyview import mannequin, read_clip, write_clip

TRAIN = "train moves --descriptor ksc -o"
CONVERT = "pose kick.csv -o"
DRAW = "pose take.mp4 --max-fps 3 -o"
WATCH = "watch studio.anyview take.mp4 -o"
EVALUATE = "evaluate moves --descriptor ksc --confusion"


@pytest.fixture(autouse=True)
def _inputs(here, studio):
    shutil.copy(studio / "moves.anyview", "studio.anyview")
    film("take.mp4")


def film(path):
    mannequin.perform("wave", 1, fps=3).write_video(path, size=(160, 160))


def plot(path):
    Figure().savefig(path)


def copy_of_skeletons(path):
    shutil.copy("moves/kick/0.npz", path)


def users_arrays(path):
    np.savez(path, joints=read_clip("wave.csv").joints, fps=15, layout="kinect20", notes=[1])


def edited_table(path):
    Path(path).write_text(Path("wave.csv").read_text().replace("\n", ",notes\n"))


def document_with_the_figure(path):
    Path(path).write_bytes(b"%PDF-1.7\n/PTEX.InfoDict << /Creator (anyview confusion matrix) >>")


@pytest.mark.parametrize(
    ("command", "name", "make"),
    [
        (TRAIN, "holiday.mp4", film),
        (TRAIN, "mine.anyview", copy_of_skeletons),
        (CONVERT, "mine.npz", users_arrays),
        (CONVERT, "mine.csv", edited_table),
        (DRAW, "holiday.mp4", film),
        (WATCH, "holiday.mkv", film),
        (WATCH, "holiday.webm", copy_of_skeletons),
        (EVALUATE, "mine.png", plot),
        (EVALUATE, "paper.pdf", document_with_the_figure),
    ],
)
def test_another_file_is_replaced_only_by_force(run, command, name, make):
    make(name)
    before = Path(name).read_bytes()
    assert "--force" in run(*command.split(), name, status=1).stderr
    assert Path(name).read_bytes() == before
    run(*command.split(), name, "--force")
    assert Path(name).read_bytes() != before


@pytest.mark.parametrize(
    ("command", "name"),
    [
        (TRAIN, "new.anyview"),
        *((DRAW, f"new.{suffix}") for suffix in ("npz", "csv", "mp4", "mov", "mkv", "webm")),
        *((WATCH, f"new.{suffix}") for suffix in ("mp4", "mov", "mkv", "webm")),
        *((EVALUATE, f"new.{suffix}") for suffix in ("png", "svg", "pdf")),
    ],
)
def test_an_empty_file_and_an_earlier_output_are_replaced(run, command, name):
    Path(name).touch()
    run(*command.split(), name)
    os.utime(name, (0, 0))
    run(*command.split(), name)
    assert Path(name).stat().st_mtime > 0


def edit_with_numpy(path):
    arrays = dict(np.load(path))
    arrays["joints"][3] = np.nan
    np.savez(path, **arrays)


def edit_with_anyview(path):
    write_clip(read_clip(path).to_layout("coco17"), path)


def delete_a_row(path):
    lines = Path(path).read_bytes().splitlines(keepends=True)
    Path(path).write_bytes(b"".join(lines[:3] + lines[4:]))


@pytest.mark.parametrize(
    ("name", "edit"),
    [("a.npz", edit_with_numpy), ("a.npz", edit_with_anyview), ("a.csv", delete_a_row)],
)
def test_an_output_that_was_edited_is_kept(run, name, edit):
    run("pose", "take.mp4", "-o", name)
    edit(name)
    before = Path(name).read_bytes()
    assert "--force" in run("pose", "take.mp4", "-o", name, status=1).stderr
    assert Path(name).read_bytes() == before


@pytest.mark.skipif(sys.platform == "win32", reason="sends signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_stop_leaves_no_partial_file(here, studio, name):
    before = set(here.iterdir())
    command = [sys.executable, "-m", "anyview", "pose", studio / "long.mp4", "-o", "seen.mp4"]
    with subprocess.Popen(command) as process:
        while not any(here.glob(".*partial*")):
            assert process.poll() is None
            time.sleep(0.002)
        process.send_signal(signal.Signals[name])
    assert process.returncode == -signal.Signals[name]
    assert set(here.iterdir()) == before


def test_force_does_not_reach_an_input(run):
    assert "one of the inputs" in run(*DRAW.split(), "take.mp4", "--force", status=1).stderr
