import json
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import av
import psutil
import pytest

from anyview import mannequin
from anyview.video import read_frames
from video.certificates import certify
from video.encoding import encode, pictures
from video.serving import refusing, serving, serving_folder


@contextmanager
def watching(studio, *words, **files):
    command = [sys.executable, "-m", "anyview", "watch", studio / "moves.anyview", *words]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, **pipes | files) as process:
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


@pytest.fixture(scope="module")
def file_lines(studio):
    with watching(studio, studio / "long.mp4", "--output", studio / "watched.mp4") as process:
        return outcome(process)


def test_a_file_gives_events_and_loses_no_frame(studio, file_lines):
    *events, stop = file_lines
    assert [(it["event"], it["label"], it["person"]) for it in events] == [
        ("start", "wave", 0),
        ("end", "wave", 0),
        ("start", "jumping_jack", 0),
        ("end", "jumping_jack", 0),
    ]
    assert events[1]["start"] < 2.6 < events[1]["end"]
    frames = frame_count(studio / "long.mp4")
    assert all(it["time"] >= it.get("end", it["start"]) for it in events)
    source = str(studio / "long.mp4")
    assert stop == {
        "event": "stop",
        "reason": "ended",
        "frames": frames,
        "dropped": 0,
        "source": source,
    }
    assert frame_count(studio / "watched.mp4") == frames


def test_presence_tells_who_comes_and_goes(studio, tmp_path):
    person = list(mannequin.perform("background").frames())[:15]
    room = [person[0][:, :1].repeat(320, axis=1)]
    path = encode(tmp_path / "visit.mp4", room * 15 + person + room * 40, fps=15)
    with watching(studio, path, "--presence") as process:
        appeared, lost, _ = outcome(process)
    assert [(it["event"], it["person"]) for it in (appeared, lost)] == [
        ("appeared", 0),
        ("lost", 0),
    ]
    assert (appeared["time"], lost["seen"], lost["time"]) == pytest.approx((1, 2, 4), abs=0.15)


@pytest.mark.parametrize("name", ["long.ts", "long.mp4"])
def test_a_piped_file_gives_the_same_lines(studio, broadcast, file_lines, name):
    with watching(studio, "-") as process:
        process.stdin.write((studio / name).read_bytes())
        process.stdin.close()
        assert outcome(process) == [line | {"source": "-"} for line in file_lines]


def test_each_of_several_sources_is_watched_as_if_alone(studio, file_lines, tmp_path):
    files = [studio / "long.mp4", shutil.copy(studio / "long.mp4", tmp_path)]
    with refusing() as address:
        urls = [f"http://me:secret@{address}/video?channel={number}" for number in (1, 2)]
        with watching(studio, *files, *urls, "-o", tmp_path / "seen.mkv") as process:
            lines = outcome(process, status=3)
    assert "secret" not in str(lines)
    for place, file in enumerate(map(str, files), start=1):
        own = [line for line in lines if line["source"] == file]
        assert own == [line | {"source": file} for line in file_lines]
        assert frame_count(tmp_path / f"seen-{place}.mkv") == own[-1]["frames"]
    failed = {line["source"] for line in lines if line.get("reason") == "failed"}
    assert failed == {f"http://{address}/*** #{place}" for place in (3, 4)}


def test_it_is_an_error_when_every_source_fails(run, studio):
    assert "None of" in run("watch", studio / "moves.anyview", "a.mp4", "b.mp4", status=1).stderr


@pytest.mark.skipif(sys.platform == "win32", reason="sends signals")
def test_a_break_ends_open_actions_and_watching_goes_on(studio, broadcast, file_lines):
    with av.open(studio / "long.ts") as container:
        rate = container.streams.video[0].guessed_rate
        cut = list(container.demux())[round(rate * (file_lines[0]["time"] + 0.3))].pos

    def cut_off(connection):
        connection.sendall(broadcast[:cut])

    with (
        serving(cut_off, cut_off) as address,
        watching(studio, f"tcp://{address}") as process,
    ):
        lines = []
        for line in map(json.loads, process.stdout):
            lines.append(line)
            if [each["event"] for each in lines].count("disconnected") == 2:
                process.send_signal(signal.SIGINT)
                break
        stop = outcome(process)[-1]
    assert [line["event"] for line in lines] == [
        *("start", "end", "disconnected", "reconnecting", "reconnected"),
        *("start", "end", "disconnected"),
    ]
    times = [line["time"] for line in lines]
    assert times == sorted(times)
    assert stop["reason"] == "interrupted"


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


def test_a_recording_of_a_live_source_is_never_replaced_unasked(run, studio, tmp_path):
    encode("live.mkv", pictures(5))
    with serving_folder(tmp_path, certify(tmp_path / "camera.pem")) as address:
        model, output = studio / "moves.anyview", ("-o", "seen.mp4")
        command = ("watch", model, f"https://{address}/live.mkv", "--certificate", "camera.pem")
        run(*command, *output)
        first = Path("seen.mp4").read_bytes()
        encode("live.mkv", pictures(7))
        assert "seen.2.mp4" in run(*command, *output).stderr
        run(*command, *output)
        assert "--force" in run("watch", model, "live.mkv", *output, status=1).stderr
        assert "--force" in run("pose", "live.mkv", *output, status=1).stderr
        assert Path("seen.mp4").read_bytes() == first
        assert frame_count("seen.2.mp4") == frame_count("seen.3.mp4") == 7
        run(*command, *output, "--force")
    assert frame_count("seen.mp4") == 7


def test_force_does_not_reach_the_standard_input(studio, tmp_path):
    path = encode(tmp_path / "a.mp4", pictures())
    before = path.read_bytes()
    with (
        path.open("rb") as file,
        watching(studio, "-", "-o", path, "--force", stdin=file) as process,
    ):
        assert process.wait(120) == 1
        assert b"one of the inputs" in process.stderr.read()
    assert path.read_bytes() == before


def test_a_missing_file_and_an_output_that_is_the_source_are_errors(studio):
    for words, cause in [
        ((studio / "absent.mp4",), b"no such file"),
        ((studio / "long.mp4", "-o", studio / "long.mp4"), b"one of the inputs"),
    ]:
        with watching(studio, *words) as process:
            assert process.wait(120) == 1
            assert cause in process.stderr.read()
