import json
import signal
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager

import av
import psutil
import pytest

from anyview.video import read_frames


@contextmanager
def watching(studio, *words):
    command = [sys.executable, "-m", "anyview", "watch", studio / "moves.anyview", *words]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def outcome(process, status=0):
    """The JSON lines still unread. Standard input stays open, as a stalled source's does."""
    assert process.wait(120) == status, process.stderr.read()
    assert b"Traceback" not in process.stderr.read()
    return [json.loads(line) for line in process.stdout]


def frame_count(path):
    return sum(1 for _ in read_frames(path))


@pytest.fixture(scope="module")
def broadcast(studio):
    """The recording as a transport stream."""
    with av.open(studio / "long.mp4") as source, av.open(studio / "long.ts", "w") as target:
        stream = target.add_stream_from_template(source.streams.video[0])
        for packet in source.demux():
            if packet.dts is not None:
                packet.stream = stream
                target.mux(packet)
    return (studio / "long.ts").read_bytes()


def test_a_file_gives_events_and_loses_no_frame(studio, tmp_path):
    with watching(studio, studio / "long.mp4", "--output", tmp_path / "seen.mp4") as process:
        *events, stop = outcome(process)
    assert [(it["event"], it["label"], it["person"]) for it in events] == [
        ("start", "wave", 0),
        ("end", "wave", 0),
        ("start", "jumping_jack", 0),
        ("end", "jumping_jack", 0),
    ]
    assert events[1]["start"] < 2.6 < events[1]["end"]
    frames = frame_count(studio / "long.mp4")
    assert stop == {"event": "stop", "reason": "ended", "frames": frames, "dropped": 0}
    assert frame_count(tmp_path / "seen.mp4") == frames


def test_frames_that_come_too_fast_over_the_network_are_dropped_and_counted(studio, broadcast):
    def serve():
        with server.accept()[0] as connection:
            connection.sendall(broadcast)

    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Thread(target=serve, daemon=True).start()
        with watching(studio, f"tcp://127.0.0.1:{server.getsockname()[1]}") as process:
            stop = outcome(process)[-1]
    assert stop["reason"] == "ended"
    assert stop["dropped"] > 0
    assert stop["frames"] + stop["dropped"] == frame_count(studio / "long.mp4")


def test_a_pipe_that_falls_silent_is_a_stall(studio, broadcast, tmp_path):
    with watching(studio, "-", "--timeout", "2", "-o", tmp_path / "seen.mkv") as process:
        process.stdin.write(broadcast)
        process.stdin.flush()
        stop = outcome(process, status=3)[-1]
    assert stop["reason"] == "stalled"
    assert frame_count(tmp_path / "seen.mkv") == stop["frames"]


@pytest.mark.skipif(sys.platform == "win32", reason="sends signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_stop_ends_open_actions_and_keeps_the_video(studio, tmp_path, name):
    with watching(studio, studio / "long.mp4", "-o", tmp_path / "seen.mp4") as process:
        assert json.loads(process.stdout.readline())["event"] == "start"
        process.send_signal(signal.Signals[name])
        end, *_, stop = outcome(process)
    assert (end["event"], end["label"], stop["reason"]) == ("end", "wave", "interrupted")
    assert frame_count(tmp_path / "seen.mp4") == stop["frames"] < frame_count(studio / "long.mp4")


@pytest.mark.skipif(sys.platform == "win32", reason="sends signals")
def test_a_kill_keeps_the_video(studio, tmp_path):
    with watching(studio, studio / "long.mp4", "-o", tmp_path / "seen.mp4") as process:
        event = json.loads(process.stdout.readline())
        process.kill()
    assert list(read_frames(tmp_path / "seen.mp4"))[-1].seconds > event["start"]


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process")
def test_a_full_disk_keeps_the_video_and_ends_open_actions(studio, tmp_path):
    path = tmp_path / "seen.mp4"
    with watching(studio, studio / "long.mp4", "-o", path) as process:
        start = json.loads(process.stdout.readline())
        psutil.Process(process.pid).rlimit(psutil.RLIMIT_FSIZE, [path.stat().st_size + 500] * 2)
        assert process.wait(120) == 1
        assert process.stderr.read().endswith(f"Error: {path}: File too large.\n".encode())
        assert json.loads(process.stdout.readline())["event"] == "end"
    assert list(read_frames(path))[-1].seconds > start["start"]


def test_a_reader_that_leaves_does_not_cost_the_video(studio, tmp_path):
    with watching(studio, studio / "long.mp4", "-o", tmp_path / "seen.mp4") as process:
        process.stdout.close()
        assert process.wait(120) == 1
        assert b"Traceback" not in process.stderr.read()
    assert 30 < frame_count(tmp_path / "seen.mp4") < frame_count(studio / "long.mp4")


def test_a_missing_file_and_an_output_that_is_the_source_are_errors(studio):
    for words, cause in [
        ((studio / "absent.mp4",), b"no such file"),
        ((studio / "long.mp4", "-o", studio / "long.mp4"), b"one of the inputs"),
    ]:
        with watching(studio, *words) as process:
            assert process.wait(120) == 1
            assert cause in process.stderr.read()
