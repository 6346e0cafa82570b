import base64
import re
import subprocess
import traceback
from functools import partial
from http.server import ThreadingHTTPServer
from pathlib import Path

import pytest

from anyview import InputError
from anyview.video import LiveSource
from video.encoding import encode_hls, pictures
from video.serving import Folder, running, serving_folder

pytestmark = pytest.mark.filterwarnings("error:The demuxer did not use")

FRAMES = 90


def frames_of(url):
    source = LiveSource(url, notify=lambda _: source.close())
    return list(source)


def serving_with(handler, folder):
    return running(ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=folder)))


@pytest.fixture
def playlist(tmp_path):
    return encode_hls(tmp_path / "a.m3u8", pictures(FRAMES))


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_only_one_rendition_is_downloaded(tmp_path, playlist, newline):
    encode_hls(tmp_path / "b.m3u8", pictures(FRAMES, width=192, height=128))
    lines = [
        "#EXTM3U",
        '#EXT-X-MEDIA:TYPE=AUDIO,GROUP-ID="sound",NAME="en",URI="sound.m3u8"',
        *('#EXT-X-STREAM-INF:BANDWIDTH=100,CODECS="mp4a.40.2"', "sound.m3u8"),
        *("#EXT-X-STREAM-INF:BANDWIDTH=200", "gone.m3u8"),
        *('#EXT-X-STREAM-INF:BANDWIDTH=300,CODECS="mp4a.40.2,avc1.64000a"', "", "a.m3u8"),
        *("#EXT-X-STREAM-INF:BANDWIDTH=400", "b.m3u8"),
    ]
    (tmp_path / "all.m3u8").write_bytes(newline.join(lines).encode())
    asked = []
    with serving_folder(tmp_path, asked=asked) as address:
        frames = frames_of(f"http://{address}/all.m3u8")
    assert (len(frames), frames[0].size) == (FRAMES, (96, 64))
    assert asked == ["/all.m3u8", "/gone.m3u8", "/a.m3u8", "/a0.ts", "/a1.ts", "/a2.ts"]


def test_a_broadcast_is_followed_from_its_newest_segment_to_its_end(tmp_path, playlist):
    whole = playlist.read_text()
    playlist.write_text(whole[: whole.index("a1.ts")] + "a1.ts\n")
    notices, frames = [], 0
    with serving_folder(tmp_path) as address:
        for _ in LiveSource(f"http://{address}/a.m3u8", notify=notices.append):
            frames += 1
            if frames == 1:
                playlist.with_suffix(".new").write_text(whole)
                playlist.with_suffix(".new").replace(playlist)
    assert frames == 60
    assert [notice.kind for notice in notices] == ["disconnected", "reconnecting"]


def test_encrypted_segments(tmp_path, playlist):
    key = bytes(range(16))
    (tmp_path / "key").write_bytes(key)
    for number in range(3):
        path = tmp_path / f"a{number}.ts"
        command = ["openssl", "aes-128-cbc", "-K", key.hex(), "-iv", f"{number:032x}", "-in", path]
        path.write_bytes(subprocess.check_output(command))
    line = '#EXT-X-KEY:METHOD=AES-128,URI="key"\n#EXTINF'
    playlist.write_text(playlist.read_text().replace("#EXTINF", line, 1))
    with serving_folder(tmp_path) as address:
        assert len(frames_of(f"http://{address}/a.m3u8")) == FRAMES


class Ranges(Folder):
    def do_GET(self):
        if not self.headers["Range"]:
            return super().do_GET()
        first, last = map(int, re.findall(r"\d+", self.headers["Range"]))
        self.send_response(206)
        self.end_headers()
        self.wfile.write(Path(self.translate_path(self.path)).read_bytes()[first : last + 1])


@pytest.mark.parametrize("kind", ["mpegts", "fmp4"])
def test_segments_that_are_parts_of_one_file(tmp_path, kind):
    layout = {"hls_flags": "single_file", "hls_segment_type": kind}
    encode_hls(tmp_path / "a.m3u8", pictures(FRAMES), **layout)
    with serving_with(Ranges, tmp_path) as address:
        assert len(frames_of(f"http://{address}/a.m3u8")) == FRAMES


class Guarded(Folder):
    """Wants a password, and then sends the caller to another folder with a cookie."""

    def do_GET(self):
        if self.headers["Authorization"] != f"Basic {base64.b64encode(b'me:se/cret').decode()}":
            self.send_response(401)
            self.send_header("WWW-Authenticate", 'Basic realm="camera"')
        elif self.path.startswith("/moved/") and self.headers["Cookie"] == "seen=1":
            self.path = self.path.removeprefix("/moved")
            return super().do_GET()
        else:
            self.send_response(302)
            self.send_header("Set-Cookie", "seen=1")
            self.send_header("Location", "/moved/a.m3u8")
        self.end_headers()


def test_a_password_a_cookie_and_a_redirection(tmp_path, playlist):
    with serving_with(Guarded, tmp_path) as address:
        assert len(frames_of(f"http://me:se%2Fcret@{address}/start.m3u8")) == FRAMES
        url = f"http://me:wrong@{address}/start.m3u8"
        with pytest.raises(InputError, match="401") as caught:
            frames_of(url)
    assert "wrong" not in "".join(traceback.format_exception(caught.value))


def test_a_missing_segment_leaves_a_gap(tmp_path, playlist):
    (tmp_path / "a1.ts").unlink()
    with serving_folder(tmp_path) as address:
        frames = frames_of(f"http://{address}/a.m3u8")
    assert (len(frames), round(frames[-1].seconds)) == (60, 3)


def test_a_playlist_cannot_name_a_local_file(tmp_path, playlist):
    playlist.write_text(playlist.read_text().replace("\na", f"\n{tmp_path.as_uri()}/a"))
    with serving_folder(tmp_path) as address, pytest.raises(InputError, match="unknown url type"):
        frames_of(f"http://{address}/a.m3u8")
