import os
import signal
import subprocess
import sys
import threading
import time
import traceback
from itertools import islice, pairwise

import av
import psutil
import pytest

from anyview import InputError
from anyview.video import LiveSource, live_source, read_frames
from video.encoding import encode, pictures
from video.serving import http, refusing, serving

pytestmark = pytest.mark.filterwarnings("error:The demuxer did not use")

QUICK = {"tune": "zerolatency", "g": "30"}


@pytest.fixture
def stream(tmp_path):
    return encode(tmp_path / "a.ts", pictures(60), options=QUICK).read_bytes()


@pytest.fixture(autouse=True)
def _short_pauses(monkeypatch):
    monkeypatch.setattr(live_source, "_FIRST_PAUSE", 0.01)


def piped(folder, parts, **options):
    def write():
        with (folder / "pipe").open("wb", buffering=0) as pipe:
            for part in parts:
                part() if callable(part) else pipe.write(part)

    os.mkfifo(folder / "pipe")
    threading.Thread(target=write, daemon=True).start()
    return LiveSource(str(folder / "pipe"), **options)


def follow(url, until):
    """The frames and notices, up to the notice with the number `until`."""
    notices = []

    def notify(notice):
        notices.append(notice)
        if len(notices) == until:
            source.close()

    source = LiveSource(url, notify=notify)
    return list(source), notices[:until]


def sized(content, sent=None):
    return http(content[:sent], header=f"Content-Length: {len(content)}\r\n")


def jpeg_picture(folder):
    with av.open(encode(folder / "a.avi", pictures(1), "mjpeg", "yuvj420p")) as container:
        return bytes(next(container.demux()))


def times(frames):
    return [frame.seconds for frame in frames]


def kinds(notices):
    return [notice.kind for notice in notices]


@pytest.mark.parametrize("name", ["a.ts", "a.mkv", "a.mp4", "a.h264"])
def test_a_piped_recording_waits_for_a_slow_user(tmp_path, name):
    path = encode(tmp_path / name, pictures(300))
    source = piped(tmp_path, [path.read_bytes()])
    frames = iter(source)
    first = next(frames)
    time.sleep(0.6)
    assert times([first, *frames]) == times(read_frames(path))
    assert (source.dropped, source.stalled) == (0, False)


def test_frames_are_dropped_behind_a_source_that_has_moved_on(tmp_path, stream):
    started, sent = threading.Event(), threading.Event()
    filler = b"\x47\x1f\xff\x10".ljust(188) * 5000  # More than a pipe holds.
    parts = [stream, lambda: started.wait(60), lambda: time.sleep(3.5), stream[: 188 * 20], filler]
    source = piped(tmp_path, [*parts, sent.set], timeout=60)
    frames = iter(source)
    next(frames)
    started.set()
    assert sent.wait(60)
    used = list(frames)
    assert source.dropped > 0
    assert used[-1].seconds > 2


def test_an_hour_of_frames_leaves_memory_flat(tmp_path):
    minute = encode(tmp_path / "a.ts", pictures(1800, width=16, height=16)).read_bytes()
    frames = iter(piped(tmp_path, [minute] * 60, timeout=60))
    assert sum(1 for _ in islice(frames, 18_000)) == 18_000
    before = psutil.Process().memory_info().rss
    assert sum(1 for _ in islice(frames, 87_000)) == 87_000
    assert psutil.Process().memory_info().rss - before < 5e6
    assert times(frames)[-1] == pytest.approx(3600, abs=5)


@pytest.mark.parametrize("goes_silent", [False, True])
def test_a_timeout_ends_a_stream_that_stays_broken(stream, goes_silent):
    done = threading.Event()
    with serving(http(stream, lambda: goes_silent and done.wait(60))) as address:
        source = LiveSource(f"http://{address}", timeout=2)
        frames = list(source)
        done.set()
    assert source.stalled
    assert frames[-1].seconds > 1.5


@pytest.mark.parametrize("protocol", ["tcp", "http"])
def test_a_stream_is_reconnected_on_one_clock_and_in_one_size(tmp_path, stream, protocol):
    larger = encode(tmp_path / "b.ts", pictures(60, width=192, height=128), options=QUICK)
    answers = [
        http(part) if protocol == "http" else lambda connection, part=part: connection.sendall(part)
        for part in (stream, b"", b"", larger.read_bytes())
    ]
    with serving(*answers) as address:
        frames, notices = follow(f"{protocol}://{address}", until=6)
    assert kinds(notices) == ["disconnected", *["reconnecting"] * 3, "reconnected", "disconnected"]
    assert [notice.pause for notice in notices[1:4]] == [0.01, 0.02, 0.04]
    assert len(frames) == 120
    assert all(earlier < later for earlier, later in pairwise(times(frames)))
    assert frames[60].seconds == notices[4].time > frames[59].seconds + 0.07
    assert {frame.size for frame in frames} == {(96, 64)}


def test_a_stream_that_goes_silent_is_reconnected(stream, monkeypatch):
    monkeypatch.setattr(live_source, "_PATIENCE_SECONDS", 2)
    notices, broke = [], threading.Event()

    def notify(notice):
        notices.append(notice)
        broke.set()

    with serving(http(stream, lambda: broke.wait(60)), http(stream)) as address:
        assert len(list(islice(LiveSource(f"http://{address}", notify=notify), 100))) == 100
    assert kinds(notices) == ["disconnected", "reconnecting", "reconnected"]


def test_a_recording_on_a_server_goes_on_where_it_broke_and_then_ends(tmp_path):
    path = encode(tmp_path / "a.mkv", pictures(300))
    whole = path.read_bytes()
    with serving(sized(whole, len(whole) // 2), sized(whole)) as address:
        frames, notices = follow(f"http://{address}/a.mkv", until=4)
    assert kinds(notices) == ["disconnected", "reconnecting", "reconnected"]
    assert times(frames) == times(read_frames(path))


@pytest.mark.parametrize("stand_in", ["picture", "broken picture", "clip"])
def test_a_stand_in_does_not_end_a_broadcast(tmp_path, stream, stand_in):
    content = {
        "picture": jpeg_picture(tmp_path),
        "broken picture": jpeg_picture(tmp_path)[:-600],
        "clip": encode(tmp_path / "offline.mkv", pictures(30)).read_bytes(),
    }[stand_in]
    with serving(http(stream), sized(content), http(stream)) as address:
        frames, notices = follow(f"http://{address}/video", until=5)
    assert kinds(notices) == ["disconnected", *["reconnecting"] * 2, "reconnected", "disconnected"]
    assert len(frames) == 120


def test_a_stand_in_does_not_end_a_recording(tmp_path):
    path = encode(tmp_path / "a.mkv", pictures(300))
    whole = path.read_bytes()
    answers = [sized(whole, len(whole) // 2), sized(jpeg_picture(tmp_path)), sized(whole)]
    with serving(*answers) as address:
        frames, _ = follow(f"http://{address}/video", until=5)
    assert times(frames) == times(read_frames(path))


@pytest.mark.skipif(sys.platform != "linux", reason="uses the C library")
def test_python_can_exit_while_a_stream_opens():
    """Large libraries take a while to unload after Python has gone. `usleep` stands for them."""
    program = """if True:
        import ctypes, gc, sys
        from anyview.video import LiveSource
        c = ctypes.CDLL(None)
        c.__cxa_atexit(c.usleep, 500_000, None)
        try:
            list(LiveSource(sys.argv[1]))
        except KeyboardInterrupt:
            gc.freeze()  # Python then goes quickly."""

    def interrupt(connection):
        connection.recv(4096)
        process.send_signal(signal.SIGINT)
        connection.recv(4096)

    with serving(interrupt) as address:
        process = subprocess.Popen([sys.executable, "-c", program, f"http://{address}"])
        assert process.wait(120) == 0


def test_mjpeg_over_http_is_timed_by_its_arrival(tmp_path):
    jpeg = jpeg_picture(tmp_path)
    head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n"
    part = head.encode() + jpeg + b"\r\n"
    header = "Content-Type: multipart/x-mixed-replace; boundary=frame\r\n"
    started = threading.Event()
    parts = [part * 5, lambda: started.wait(60), lambda: time.sleep(1.5), part]
    with serving(http(*parts, header=header)) as address:
        source = LiveSource(f"http://{address}/video", notify=lambda _: source.close())
        for last in source:
            started.set()
            seconds = last.seconds
    assert seconds > 1  # At 25 frames a second it would be 0.2.


@pytest.mark.parametrize(
    "url",
    [
        "http://user:secret@{}/video",
        "http://{}/video?password=a secret",
        "http://{}/secret/a.m3u8",
        "rtmp://{}/live/secret",
    ],
)
def test_an_error_names_the_source_without_its_password(url):
    with (
        refusing() as address,
        pytest.raises(InputError, match=f"://{address}/") as caught,
    ):
        list(LiveSource(url.format(address)))
    assert "secret" not in "".join(traceback.format_exception(caught.value))


def test_an_unknown_protocol_is_refused():
    with refusing() as address, pytest.raises(InputError, match="must be one of rtsp"):
        list(LiveSource(f"srt://{address}"))
