"""Every kind of file gives the pictures and times of a clean one."""

import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest
from PIL import Image

from anyview.video import is_frame_folder, read_frames
from video.encoding import FPS, cover_art, encode, encode_turned, picture, pictures, sound


def assert_shows(path, images, times=None, tolerance=2.5):
    frames = list(read_frames(path))
    times = np.arange(len(images)) / FPS if times is None else times
    np.testing.assert_allclose([frame.seconds for frame in frames], times, atol=1e-3)
    for frame, image in zip(frames, images, strict=True):
        assert frame.rgb().shape == image.shape
        assert np.abs(frame.rgb().astype(int) - image).mean() < tolerance


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("quarter_turns", range(4))
def test_display_matrices(tmp_path, quarter_turns, mirrored):
    assert_shows(encode_turned(tmp_path / "a.mp4", pictures(), quarter_turns, mirrored), pictures())


@pytest.mark.parametrize(
    ("suffix", "codec", "pix_fmt"),
    [
        *((suffix, "libx264", "yuv420p") for suffix in ("mp4", "mov", "mkv", "avi", "ts", "flv")),
        ("h264", "libx264", "yuv420p"),  # no timestamps at all
        ("mp4", "libx264", "yuv420p10le"),
        ("mp4", "libx264", "yuv422p"),
        ("mp4", "libx264", "yuvj420p"),
        ("mov", "libx265", "yuv420p"),
        ("mp4", "libx265", "yuv420p10le"),
        ("hevc", "libx265", "yuv420p"),
        ("webm", "libvpx-vp9", "yuv420p"),
        ("mp4", "libsvtav1", "yuv420p"),
        ("webm", "libsvtav1", "yuv420p"),
        ("avi", "mjpeg", "yuvj422p"),
        ("mov", "mjpeg", "yuvj420p"),
        ("avi", "mpeg4", "yuv420p"),
        ("avi", "rawvideo", "bgr24"),
        ("nut", "rawvideo", "nv12"),
        ("mpg", "mpeg2video", "yuv420p"),
    ],
)
def test_codecs_and_containers(tmp_path, suffix, codec, pix_fmt):
    assert_shows(encode(tmp_path / f"a.{suffix}", pictures(), codec, pix_fmt), pictures())


@pytest.mark.parametrize("pix_fmt", ["yuv420p", "yuv444p10le"])
@pytest.mark.parametrize("colours", [(1, 1), (1, 2), (5, 2)], ids=["709", "709 full", "601 full"])
def test_colour_matrices_and_ranges(tmp_path, colours, pix_fmt):
    path = encode(tmp_path / "a.mp4", pictures(), pix_fmt=pix_fmt, colours=colours)
    assert_shows(path, pictures())


@pytest.mark.parametrize(("codec", "pix_fmt"), [("ffv1", "gray"), ("ffv1", "gray16le")])
def test_grey(tmp_path, codec, pix_fmt):
    grey = [image[..., :1].repeat(3, axis=2) for image in pictures()]
    assert_shows(encode(tmp_path / "a.mkv", grey, codec, pix_fmt, colours=(5, 2)), grey)


def test_odd_sizes(tmp_path):
    images = pictures(width=97, height=63)
    assert_shows(encode(tmp_path / "a.webm", images, "libvpx-vp9"), images)


@pytest.mark.parametrize("quarter_turns", [0, 1])
def test_non_square_pixels(tmp_path, quarter_turns):
    def prepare(stream):
        stream.codec_context.sample_aspect_ratio = Fraction(2)
        stream.set_display_rotation(90 * quarter_turns)

    path = encode(tmp_path / "a.mp4", pictures(width=48), prepare=prepare)
    assert_shows(path, [np.rot90(image, quarter_turns) for image in pictures()])


def test_pixel_aspect_that_only_the_frames_tell(tmp_path):
    def prepare(stream):
        stream.codec_context.sample_aspect_ratio = Fraction(2)

    path = encode(tmp_path / "a.mp4", pictures(width=48), prepare=prepare)
    content = bytearray(path.read_bytes().replace(b"pasp", b"free"))
    width = content.index(b"tkhd") + 80  # The track's shown width would tell it too.
    content[width : width + 2] = (48).to_bytes(2)
    path.write_bytes(content)
    assert_shows(path, pictures())


@pytest.mark.parametrize("suffix", ["mp4", "mkv", "ts"])
@pytest.mark.parametrize("offset", [0, 500])
def test_variable_rate_and_offset(tmp_path, suffix, offset):
    times = np.cumsum([0, 0.03, 0.1, 0.02, 0.04, 0.3, 0.03, 0.03, 0.07, 0.02, 0.5, 0.04])
    assert_shows(
        encode(tmp_path / f"a.{suffix}", pictures(), times=times + offset), pictures(), times
    )


def joined(tmp_path, first, second):
    parts = [encode(tmp_path / "part.ts", images).read_bytes() for images in (first, second)]
    (tmp_path / "joined.ts").write_bytes(b"".join(parts))
    return tmp_path / "joined.ts"


@pytest.mark.parametrize("count", [12, 48])
def test_size_change_and_clock_reset(tmp_path, count):
    path = joined(tmp_path, pictures(count), pictures(width=192, height=128))
    assert_shows(path, pictures(count) + pictures())


def test_shape_change_keeps_proportions(tmp_path):
    last = list(read_frames(joined(tmp_path, pictures(), pictures(width=64))))[-1].rgb()
    assert np.abs(last[:, 16:80].astype(int) - picture(11, width=64)).mean() < 2.5
    assert not last[:, :15].any()


@pytest.mark.parametrize("suffix", ["mp4", "mkv"])
@pytest.mark.parametrize("before", [sound, cover_art])
def test_other_streams_first(tmp_path, before, suffix):
    if (before, suffix) == (cover_art, "mkv"):

        def before(container):
            container.add_attachment("cover.png", "image/png", (tmp_path / "c.png").read_bytes())
            return ()

        Image.new("RGB", (200, 200)).save(tmp_path / "c.png")
    assert_shows(encode(tmp_path / f"a.{suffix}", pictures(), before=before), pictures())


def test_tags_that_are_not_utf8(tmp_path):
    def prepare(stream):
        stream.metadata["title"] = stream.container.metadata["title"] = "cafe"

    path = encode(tmp_path / "a.mkv", pictures(), prepare=prepare)
    path.write_bytes(path.read_bytes().replace(b"cafe", "café".encode("latin-1")))
    assert_shows(path, pictures())


def test_gif(tmp_path):
    first, *rest = map(Image.fromarray, pictures())
    first.save(tmp_path / "a.gif", save_all=True, append_images=rest, duration=50, loop=0)
    assert_shows(tmp_path / "a.gif", pictures(), np.arange(12) * 0.05, tolerance=3.5)


@pytest.mark.parametrize("suffix", ["png", "JPG", "bmp", "webp", "tif"])
def test_folder_of_frames(tmp_path, suffix):
    for index, image in enumerate(pictures()):
        Image.fromarray(image).save(tmp_path / f"take 2 %d_{index + 1}.{suffix}")
    for stray in ("._take_1.png", "Thumbs.db", "notes 1.txt", "cover.png"):
        (tmp_path / stray).write_text("not a frame")
    assert is_frame_folder(tmp_path)
    assert_shows(tmp_path, pictures())
    assert [round(frame.seconds * FPS) for frame in read_frames(tmp_path, 10)] == [0, 3, 6, 9]


def test_frames_with_exif_orientation(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    for index, image in enumerate(pictures(3)):
        Image.fromarray(np.rot90(image)).save(tmp_path / f"{index}.jpg", exif=exif, quality=95)
    assert_shows(tmp_path, pictures(3))


def test_videos_with_thumbnails_are_no_frame_folder(tmp_path):
    for name in ("1.jpg", "2.jpg", "1.MP4"):
        (tmp_path / name).touch()
    assert not is_frame_folder(tmp_path)


@pytest.mark.parametrize("suffix", ["mp4", "mkv", "avi"])
@pytest.mark.parametrize(
    ("fps", "kept"),
    [(15, range(60)), (30, range(0, 60, 2)), (60, range(0, 60, 4)), (12, range(60))],
)
def test_max_fps_keeps_the_same_pictures(tmp_path, suffix, fps, kept):
    path = encode(tmp_path / f"a.{suffix}", pictures(60), fps=fps, options={"b_strategy": "0"})
    every = list(read_frames(path))
    for frame, index in zip(read_frames(path, 15, threads=2), kept, strict=True):
        assert frame.seconds == every[index].seconds
        np.testing.assert_array_equal(frame.rgb(), every[index].rgb())


@pytest.mark.parametrize(("suffix", "codec"), [("mp4", "libx264"), ("mkv", "libx265")])
def test_starting_late_gives_the_same_frames(tmp_path, suffix, codec):
    path = encode(tmp_path / f"a.{suffix}", pictures(120), codec, fps=25, options={"g": "20"})
    expected = [frame for frame in read_frames(path, 15) if frame.seconds >= 3]
    for frame, wanted in zip(read_frames(path, 15, start=3), expected, strict=True):
        assert frame.seconds == wanted.seconds
        np.testing.assert_array_equal(frame.rgb(), wanted.rgb())


def test_real_phone_video_is_upright(data_dir):
    turned, upright = (
        next(read_frames(data_dir / "videos" / name)).rgb()
        for name in ("phone_rotated.mp4", "balance_cam1.mp4")
    )
    assert np.abs(turned - upright.reshape(960, 2, 540, 2, 3).mean(axis=(1, 3))).mean() < 4


def test_importing_video_does_not_load_tls():
    code = "import sys, anyview.video; print({'ssl', 'http.client'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
