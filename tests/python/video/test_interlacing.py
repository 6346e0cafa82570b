import numpy as np
import pytest

from anyview.video import LiveSource, read_frames
from video.encoding import encode, pictures

INTERLACED = {"flags": "+ildct+ilme"}


def bar(place):
    image = np.full((64, 256, 3), 40, np.uint8)
    image[:, place : place + 24] = 220
    return image


def woven(index):
    image = bar(12 * index)
    image[1::2] = bar(12 * index + 6)[1::2]
    return image


def comb(frame):
    return np.abs(np.diff(frame.rgb()[4:-4].astype(int), axis=0)).mean()


@pytest.mark.parametrize("read", [read_frames, LiveSource])
@pytest.mark.parametrize(
    ("name", "codec"), [("a.mp4", "libx264"), ("a.ts", "mpeg2video"), ("a.avi", "libx264")]
)
def test_only_interlaced_video_is_deinterlaced(tmp_path, read, name, codec):
    images = list(map(woven, range(18)))
    plain = list(read(str(encode(tmp_path / f"plain{name}", images, codec))))
    frames = list(read(str(encode(tmp_path / name, images, codec, options=INTERLACED))))
    assert [frame.seconds for frame in frames] == [frame.seconds for frame in plain]
    assert len(frames) == 18
    assert min(map(comb, plain[1:])) > 5
    assert max(map(comb, frames)) < 1


def test_skipping_and_seeking_give_the_same_pictures(tmp_path):
    images = [woven(index % 18) for index in range(90)]
    path = encode(tmp_path / "a.mp4", images, options=INTERLACED | {"g": "15"})
    every = {frame.seconds: frame.rgb() for frame in read_frames(path)}
    for frames in (list(read_frames(path, 10)), list(read_frames(path, 10, start=2))):
        assert len(frames) >= 10
        for frame in frames:
            np.testing.assert_array_equal(frame.rgb(), every[frame.seconds])


@pytest.mark.parametrize("colours", [(1, 1), (1, 2)])
def test_colours_and_rotation_are_kept(tmp_path, colours):
    path = encode(
        tmp_path / "a.mp4",
        pictures(1) * 5,
        options=INTERLACED,
        colours=colours,
        prepare=lambda stream: stream.set_display_rotation(90),
    )
    errors = [frame.rgb() - np.rot90(pictures(1)[0]).astype(int) for frame in read_frames(path)]
    assert np.abs(errors).mean() < 2.5
