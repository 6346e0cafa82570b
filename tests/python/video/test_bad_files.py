import socket
import struct
import zlib

import av
import numpy as np
import pytest

from anyview import InputError
from anyview._support.urls import shown_source
from anyview.video import Frame, read_frames
from video.encoding import encode, pictures, sound


def refuses(path, cause):
    with pytest.raises(InputError, match=cause) as caught:
        list(read_frames(path))
    assert shown_source(str(path)) in str(caught.value)


def test_files_that_are_no_videos(tmp_path):
    refuses(tmp_path / "a.mp4", "no such file")
    refuses(tmp_path, "neither a video file nor a folder of numbered frames")
    (tmp_path / "a.mp4").touch()
    refuses(tmp_path / "a.mp4", "empty")
    (tmp_path / "a.mp4").write_text("some notes\n" * 100)
    refuses(tmp_path / "a.mp4", "cannot be read as video")
    with av.open(str(tmp_path / "a.mp4"), "w") as container:
        container.mux(sound(container))
    refuses(tmp_path / "a.mp4", "no video stream")


def test_huge_frames_are_refused_from_their_header(tmp_path):
    (tmp_path / "a.y4m").write_bytes(b"YUV4MPEG2 W16000 H16000 F30:1 C420\nFRAME\n")
    refuses(tmp_path / "a.y4m", "limit of 67,108,864 pixels")

    def chunk(content):
        return (
            struct.pack(">I", len(content) - 4) + content + struct.pack(">I", zlib.crc32(content))
        )

    header = chunk(b"IHDR" + struct.pack(">IIBBBBB", 12000, 12000, 8, 2, 0, 0, 0))
    data = chunk(b"IDAT" + zlib.compress(bytes(1000)))
    (tmp_path / "a.png").write_bytes(b"\x89PNG\r\n\x1a\n" + header + data + chunk(b"IEND"))
    refuses(tmp_path / "a.png", "limit of 67,108,864 pixels")
    with pytest.raises(InputError, match="limit"):
        Frame.from_rgb(np.broadcast_to(np.uint8(0), (9000, 9000, 3)))


@pytest.fixture
def listener():
    """The address of a local server that fails the test if anything connects to it."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield f"127.0.0.1:{server.getsockname()[1]}"
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_a_path_is_never_a_url(tmp_path, monkeypatch, listener):
    monkeypatch.chdir(tmp_path)
    refuses(f"http://{listener}/a.mp4", "no such file")
    content = encode(tmp_path / "a.mp4", pictures()).read_bytes()
    refuses("concat:a.mp4|a.mp4", "no such file")
    for name in ("pipe:0", "take:1.mp4", "100%d é 動.mp4"):
        (tmp_path / name).write_bytes(content)
        assert len(list(read_frames(name))) == 12


@pytest.mark.parametrize("suffix", ["mp4", "m3u8"])
def test_playlists_open_nothing(tmp_path, monkeypatch, listener, suffix):
    monkeypatch.chdir(tmp_path)
    encode(tmp_path / "other.ts", pictures())
    hls = "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{}\n#EXT-X-ENDLIST\n"
    for text in (
        "ffconcat version 1.0\nfile other.ts\n",
        hls.format("other.ts"),
        hls.format(f"http://{listener}/a.ts"),
    ):
        (tmp_path / f"a.{suffix}").write_text(text)
        refuses(tmp_path / f"a.{suffix}", "cannot be read as video")


@pytest.mark.parametrize("max_fps", [0, -1, float("nan"), "15"])
def test_bad_rates(tmp_path, max_fps):
    with pytest.raises(InputError, match="max_fps"):
        next(read_frames(tmp_path, max_fps))
