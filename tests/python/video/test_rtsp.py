"""RTSP against MediaMTX, a real server."""

import json
import shutil
import subprocess
import threading
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice, pairwise

import av
import pytest

from anyview.video import LiveSource
from video.encoding import FPS, encode, pictures
from video.serving import refusing

pytestmark = pytest.mark.skipif(not shutil.which("mediamtx"), reason="needs mediamtx on PATH")


def publish(path, url, stop):
    with (
        suppress(av.FFmpegError),
        av.open(path) as source,
        av.open(url, "w", "rtsp", container_options={"rtsp_transport": "tcp"}) as target,
    ):
        stream = target.add_stream_from_template(source.streams.video[0])
        for packet in source.demux():
            if packet.dts is None or stop.wait(1 / FPS):
                return
            packet.stream = stream
            target.mux(packet)


@contextmanager
def camera(folder, address):
    """Gives the server's log, from the moment at which the stream is up."""
    even_port = int(address.partition(":")[2]) // 2 * 2
    settings = dict.fromkeys(("rtmp", "hls", "webrtc", "srt"), False) | {
        "rtspAddress": address,
        "rtspTransports": ["udp", "tcp"],
        "rtpAddress": f"127.0.0.1:{even_port}",
        "rtcpAddress": f"127.0.0.1:{even_port + 1}",
        "paths": {"room": {}},
    }
    (folder / "server.yml").write_text(json.dumps(settings))
    stop = threading.Event()
    command = ["mediamtx", folder / "server.yml"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=folder) as server:
        try:
            assert any("listener opened" in line for line in server.stdout)
            arguments = (folder / "room.mp4", f"rtsp://{address}/room", stop)
            threading.Thread(target=publish, args=arguments, daemon=True).start()
            assert any("is publishing" in line for line in server.stdout)
            yield server.stdout
        finally:
            server.kill()
            stop.set()


def test_a_stream_survives_the_restart_of_its_server(tmp_path):
    options = {"tune": "zerolatency", "g": "10"}
    encode(tmp_path / "room.mp4", pictures(60) * 60, options=options)
    with refusing() as address:
        pass
    notices, times = [], []

    def notify(notice):
        notices.append(notice.kind)
        if len(notices) == 3:  # One try has found the server down.
            running.enter_context(camera(tmp_path, address))
        assert len(notices) < 10

    with ExitStack() as running:
        log = running.enter_context(camera(tmp_path, address))
        frames = iter(LiveSource(f"rtsp://{address}/room", notify=notify))
        times += [frame.seconds for frame in islice(frames, 10)]
        assert "with TCP" in next(line for line in log if "is reading" in line)
        running.close()
        while "reconnected" not in notices:
            times.append(next(frames).seconds)
        times += [frame.seconds for frame in islice(frames, 10)]
        frames.close()
    assert notices == ["disconnected", "reconnecting", "reconnecting", "reconnected"]
    steps = [later - earlier for earlier, later in pairwise(times)]
    assert min(steps) > 0
    assert max(steps) > 1.5
