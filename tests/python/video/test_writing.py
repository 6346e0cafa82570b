import numpy as np
import pytest

from anyview import InputError
from anyview.video import VideoWriter, read_frames
from video.encoding import picture, pictures


@pytest.mark.parametrize("suffix", ["mp4", "MOV", "mkv", "webm"])
@pytest.mark.parametrize("times", [None, [0, 0.04, 0.3, 0.35]])
def test_round_trip(tmp_path, suffix, times):
    images = pictures(4, width=95, height=63)
    with VideoWriter(tmp_path / f"a.{suffix}", fps=20) as writer:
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
