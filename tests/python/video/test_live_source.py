import os
import socket
import threading
import time
import traceback

import pytest

from anyview import InputError
from anyview.video import LiveSource
from video.encoding import encode, pictures


@pytest.fixture
def stream(tmp_path):
    return encode(tmp_path / "a.ts", pictures(60), options={"tune": "zerolatency"}).read_bytes()


def test_a_slow_consumer_gets_the_newest_frames(tmp_path, stream):
    os.mkfifo(tmp_path / "pipe")
    threading.Thread(target=(tmp_path / "pipe").write_bytes, args=[stream], daemon=True).start()
    source, times = LiveSource(str(tmp_path / "pipe")), []
    for frame in source:
        times.append(frame.seconds)
        time.sleep(0.3)
    assert times[-1] == pytest.approx(59 / 30)
    assert source.dropped == 60 - len(times) > 0
    assert not source.stalled


def test_a_stalled_stream_ends(stream):
    done = threading.Event()

    def serve():
        with server.accept()[0] as connection:
            connection.sendall(stream)
            done.wait()

    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Thread(target=serve, daemon=True).start()
        source = LiveSource(f"tcp://127.0.0.1:{server.getsockname()[1]}", timeout=1.5)
        frames = list(source)
        done.set()
    assert source.stalled
    assert frames[-1].seconds > 1.5


@pytest.mark.parametrize("url", ["http://user:secret@{}/video", "http://{}/video?password=secret"])
def test_an_error_names_the_source_without_its_password(url):
    with socket.socket() as unready:
        unready.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unready.getsockname()[1]}"
        with pytest.raises(InputError, match=f"http://{address}/video") as caught:
            list(LiveSource(url.format(address)))
    assert "secret" not in "".join(traceback.format_exception(caught.value))
