import os
import subprocess
import sys

import numpy as np
import pytest

from anyview import InputError
from anyview.video import WRITABLE_SUFFIXES, VideoWriter, read_frames
from video.encoding import picture, pictures


@pytest.mark.parametrize("suffix", ["mp4", "MOV", "mkv", "webm"])
@pytest.mark.parametrize("times", [None, [0, 0.04, 0.3, 0.35]])
@pytest.mark.parametrize("live", [False, True])
def test_round_trip(tmp_path, suffix, times, live):
    images = pictures(4, width=95, height=63)
    with VideoWriter(tmp_path / f"a.{suffix}", fps=20, live=live) as writer:
        for index, image in enumerate(images):
            writer.write(image, times and times[index])
    frames = list(read_frames(tmp_path / f"a.{suffix}"))
    assert [frame.seconds for frame in frames] == pytest.approx(
        times or np.arange(4) / 20, abs=1e-3
    )
    for frame, image in zip(frames, images, strict=True):
        assert np.abs(frame.rgb()[:63, :95].astype(int) - image).mean() < 4


def test_a_failure_keeps_the_old_file(tmp_path):
    path = tmp_path / "a.mp4"
    path.write_text("old")
    with pytest.raises(KeyError), VideoWriter(path) as writer:
        writer.write(picture())
        raise KeyError
    with pytest.raises(InputError, match="no frames"), VideoWriter(path):
        pass
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


def test_unknown_suffix(tmp_path):
    with pytest.raises(InputError, match=r"\.mp4"):
        VideoWriter(tmp_path / "a.txt")


RECORD = """
import os, resource, signal, sys
from anyview.video import VideoWriter
from video.encoding import pictures
with VideoWriter(sys.argv[1], live=True) as writer:
    for index, image in enumerate(pictures(120)):
        writer.write(image)
        if index == 60:
            {}
"""
FULL_DISK = "resource.setrlimit(resource.RLIMIT_FSIZE, [os.path.getsize(sys.argv[1]) + 300] * 2)"


@pytest.mark.skipif(sys.platform == "win32", reason="uses signals and limits")
@pytest.mark.parametrize("suffix", WRITABLE_SUFFIXES)
@pytest.mark.parametrize("mishap", ["os.kill(os.getpid(), signal.SIGKILL)", FULL_DISK])
def test_a_live_video_plays_as_far_as_it_got(tmp_path, suffix, mishap):
    path = tmp_path / f"a{suffix}"
    settings = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-B", "-c", RECORD.format(mishap), path]
    assert subprocess.run(command, env=settings, capture_output=True).returncode
    frames = list(read_frames(path))
    assert 45 <= len(frames) < 75
    for index, frame in enumerate(frames[:45]):
        assert np.abs(frame.rgb().astype(int) - picture(index)).mean() < 4


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize("live", [False, True])
@pytest.mark.parametrize("frames", [1, 60])
def test_a_full_disk_is_named(tmp_path, live, frames):
    path = tmp_path / "a.mkv"
    path.symlink_to("/dev/full")
    with pytest.raises(OSError, match=r"No space.*a\.mkv"), VideoWriter(path, live=live) as writer:
        for image in pictures(frames):
            writer.write(image)
