"""Damaged files are refused, and odd but whole ones are not."""

import re
import struct
from fractions import Fraction
from types import SimpleNamespace

import av
import numpy as np
import pytest

from anyview import InputError
from anyview.video import read_frames
from video.damage import FRAMES, blank, cut, film, spoil_frames
from video.encoding import encode, pictures, sound

DECLARING = [
    ("mp4", "libx264"),
    ("mp4", "libx265"),
    ("mp4", "libsvtav1"),
    ("mp4", "mpeg4"),
    ("mov", "mjpeg"),
    ("mkv", "libx264"),
    ("webm", "libvpx-vp9"),
    ("avi", "mpeg4"),
    ("avi", "mjpeg"),
    ("flv", "libx264"),
]
UNDECLARING = [
    ("ts", {}),
    ("h264", {}),
    ("mkv", {"live": "1"}),
    ("mp4", {"movflags": "frag_keyframe+empty_moov"}),
]


def percent_missing(path, **options):
    with pytest.raises(InputError, match=f"^{re.escape(str(path))}: it is") as caught:
        list(read_frames(path, **options))
    return int(re.search(r"(\d+)%", str(caught.value))[1])


def count(path):
    return sum(1 for _ in read_frames(path))


@pytest.mark.parametrize(
    ("suffix", "codec", "times"),
    [
        ("wmv", "wmv2", None),
        ("mxf", "mpeg2video", None),
        ("ivf", "libvpx-vp9", None),
        ("ivf", "libvpx-vp9", np.arange(FRAMES) / 30),
    ],
)
def test_rarer_containers_are_whole_until_they_are_cut(tmp_path, suffix, codec, times):
    path = film(tmp_path, suffix, codec, times=times)
    assert count(path) == FRAMES
    assert 40 <= percent_missing(cut(path, 0.5)) <= 60


@pytest.mark.parametrize(("suffix", "codec"), DECLARING)
def test_the_last_seven_percent_are_missed(tmp_path, suffix, codec):
    assert 3 <= percent_missing(cut(film(tmp_path, suffix, codec), 0.93)) <= 17


@pytest.mark.parametrize("span", [(0.5, 1), (0.25, 0.75)], ids=["end", "middle"])
@pytest.mark.parametrize(("suffix", "codec"), DECLARING)
def test_half_a_file_of_zeros(tmp_path, suffix, codec, span):
    assert 40 <= percent_missing(blank(film(tmp_path, suffix, codec), *span)) <= 85


@pytest.mark.parametrize(("suffix", "layout"), UNDECLARING)
def test_zeros_at_the_end_of_a_file_without_a_length(tmp_path, suffix, layout):
    assert percent_missing(blank(film(tmp_path, suffix, layout=layout), 0.5, 1)) == 50


@pytest.mark.parametrize("suffix", ["mov", "mkv", "avi"])
def test_frames_that_mostly_fail(tmp_path, suffix):
    bad = [index for index in range(FRAMES) if index % 4]
    assert percent_missing(spoil_frames(film(tmp_path, suffix, "mjpeg"), bad)) == 75


def test_frames_that_the_decoder_mostly_makes_up(tmp_path):
    assert percent_missing(spoil_frames(film(tmp_path, "mp4"), range(1, FRAMES), 40)) > 50


def test_the_verdict_is_the_same_however_the_file_is_read(tmp_path):
    path = blank(film(tmp_path, "mp4"), 0.5, 0.8)
    ways = [{}, {"max_fps": 5}, {"threads": 3}, {"start": 1.2}]
    assert len({percent_missing(path, **way) for way in ways}) == 1


def test_a_late_start_does_not_hide_a_cut(tmp_path):
    path = film(tmp_path, "mp4", times=500 + np.arange(FRAMES) / 30)
    assert 40 <= percent_missing(cut(path, 0.5)) <= 60


def test_a_cut_in_a_file_that_declares_only_its_whole_length(tmp_path):
    path = film(tmp_path, "mkv", before=lambda container: sound(container, 2))
    path.write_bytes(path.read_bytes().replace(b"DURATION", b"ANYTHING"))
    assert 30 <= percent_missing(cut(path, 0.5)) <= 60


@pytest.mark.parametrize("suffix", ["mov", "mkv", "avi"])
def test_a_few_bad_frames_leave_gaps(tmp_path, suffix):
    bad = [5, 6, 30, 59]
    path = spoil_frames(film(tmp_path, suffix, "mjpeg"), bad)
    kept = [round(frame.seconds * 30) for frame in read_frames(path)]
    assert kept == [index for index in range(FRAMES) if index not in bad]


@pytest.mark.parametrize(("suffix", "layout"), UNDECLARING)
def test_a_file_without_a_length_is_read_as_far_as_it_goes(tmp_path, suffix, layout):
    assert 20 <= count(cut(film(tmp_path, suffix, layout=layout), 0.55)) <= 35


def test_an_ivf_file_that_was_streamed_has_no_length(tmp_path):
    path = film(tmp_path, "ivf", "libvpx-vp9")
    content = path.read_bytes()
    path.write_bytes(content[:24] + b"\xff" * 4 + content[28:])
    assert count(path) == FRAMES


def test_a_length_guessed_from_the_sounds_bit_rate_is_not_believed(tmp_path):
    def raw_sound(container):
        return sound(container, 2, "pcm_s16le")

    assert count(film(tmp_path, "mkv", layout={"live": "1"}, before=raw_sound)) == FRAMES


def test_a_capture_may_begin_between_key_frames(tmp_path):
    path = encode(tmp_path / "a.ts", pictures(FRAMES), options={"g": "40", "sc_threshold": "0"})
    content = path.read_bytes()
    path.write_bytes(content[188 * (len(content) // 188 // 8) :])
    assert count(path) == 20


@pytest.mark.parametrize("suffix", ["mp4", "mkv", "flv"])
@pytest.mark.parametrize("sound_seconds", [1, 20, 40])
def test_pauses_and_sound_of_another_length_are_no_losses(tmp_path, suffix, sound_seconds):
    times = np.arange(FRAMES) / 30 + np.repeat([0, 9, 18], [20, 39, 1])
    path = film(tmp_path, suffix, times=times, before=lambda it: sound(it, sound_seconds))
    assert count(path) == FRAMES


@pytest.mark.parametrize(("suffix", "codec"), [("mkv", "libx264"), ("webm", "libvpx-vp9")])
def test_a_part_that_was_written_to_a_pipe_keeps_the_length_of_the_whole(tmp_path, suffix, codec):
    path = tmp_path / f"a.{suffix}"
    with path.open("wb") as file:
        pipe = SimpleNamespace(name=path.name, write=file.write)
        tag = {"DURATION": "00:01:00.000000000"}
        encode(pipe, pictures(FRAMES), codec, prepare=lambda it: it.metadata.update(tag))
    with av.open(path) as container:
        assert container.duration == 60e6
    assert count(path) == FRAMES


def test_an_flv_file_that_was_written_to_a_pipe_may_declare_too_much(tmp_path):
    path = film(tmp_path, "flv")
    content = bytearray(path.read_bytes())
    for name, value in ((b"duration", 60), (b"filesize", 0)):  # As `ffmpeg -t 60` leaves them.
        struct.pack_into(">d", content, content.index(name) + len(name) + 1, value)
    path.write_bytes(content)
    assert count(path) == FRAMES


@pytest.mark.parametrize("with_sound", [False, True])
def test_an_avi_file_may_end_in_repeats_of_its_last_picture(tmp_path, with_sound):
    path = tmp_path / "repeats.avi"
    with av.open(film(tmp_path, "avi", "mjpeg")) as source, av.open(path, "w") as target:
        noise = sound(target, 4, "pcm_s16le") if with_sound else []
        stream = target.add_stream_from_template(source.streams.video[0])
        stream.time_base = Fraction(1, 30)
        frames = [bytes(packet) for packet in source.demux() if packet.size]
        target.mux(noise)
        for index, content in enumerate(frames + [b""] * FRAMES):
            packet = av.Packet(content)
            packet.stream, packet.time_base = stream, Fraction(1, 30)
            packet.pts = packet.dts = index
            target.mux(packet)
    assert count(path) == FRAMES
    assert percent_missing(cut(path, 0.7)) > 60


def test_alpha_is_no_hole_in_a_file_with_a_variable_rate(tmp_path):
    images = np.random.default_rng(0).integers(0, 255, (30, 64, 96, 4), np.uint8)
    times = np.cumsum([0.033, 0.033, 0.2] * 10)
    path = encode(tmp_path / "a.webm", images, "libvpx-vp9", "yuva420p", times=times)
    assert count(path) == 30
    assert percent_missing(blank(path, 0.25, 0.75)) > 40


def test_real_videos_are_whole(data_dir):
    for path in (data_dir / "videos").iterdir():
        with av.open(str(path)) as container:
            assert count(path) == container.streams.video[0].frames
