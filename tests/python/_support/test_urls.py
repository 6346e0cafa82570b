import pickle
import traceback
from pathlib import Path

import pytest

import anyview
from anyview import InputError


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("rtsp://admin:secret@camera:554/live/1", "rtsp://camera:554/***"),
        ("rtsp://admin:se@cret@[::1]:554", "rtsp://[::1]:554"),
        ("rtsp://admin:se cret@camera/", "rtsp://camera/"),
        ("rtsp://admin:12/secret@camera/live", "rtsp://***"),
        ("rtsp://admin:se?cr#et@camera/live", "rtsp://***"),
        ("rtsp://admin:se[cret@camera/live", "rtsp://***"),
        ("rtsp://admin:secret/live", "rtsp://***"),
        ("HTTP://camera/video.cgi?user=me&pwd=secret", "HTTP://camera/***"),
        ("http://camera/video?pwd=se@cret", "http://***"),
        ("srt://camera:9000?passphrase=secret", "srt://camera:9000/***"),
        ("rtsp://camera/user=admin_password=secret_channel=1", "rtsp://camera/***"),
        ("rtmp://server/live/k3y", "rtmp://server/***"),
        ("rtsps://recorder:7441/k3y", "rtsps://recorder:7441/***"),
        ("lists/rtsp:/admin:secret@camera/live", "lists/rtsp:/camera/***"),
        ("file:///C:/videos/a.mp4", "file:///C:/videos/a.mp4"),
        ("/mnt/camera:/take?1.mp4", "/mnt/camera:/take?1.mp4"),
        ("C:/videos/me@home?.mp4", "C:/videos/me@home?.mp4"),
    ],
)
def test_a_message_keeps_what_cannot_be_a_password(url, shown):
    error = InputError(f"{url}: no such file")
    assert str(error) == str(pickle.loads(pickle.dumps(error))) == f"{shown}: no such file"


@pytest.mark.parametrize("kind", [str, Path])
@pytest.mark.parametrize(
    "url", ["rtsp://me:secret@127.0.0.1/a", "http://me:secret@127.0.0.1/a.csv"]
)
@pytest.mark.parametrize(
    "call",
    [
        anyview.load,
        anyview.estimate_pose,
        lambda url: next(anyview.video.read_frames(url)),
        lambda url: anyview.Recognizer().fit([url] * 4, ["wave", "kick"] * 2),
    ],
)
def test_no_traceback_shows_the_password_of_a_url_given_for_a_file(call, url, kind):
    with pytest.raises(InputError, match=r"127\.0\.0\.1/") as caught:
        call(kind(url))
    assert "secret" not in "".join(traceback.format_exception(caught.value))
