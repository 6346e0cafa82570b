"""What FFmpeg is asked for on each platform. No camera is opened."""

from types import SimpleNamespace

import av
import pytest

from anyview import InputError
from anyview.video import cameras

DEVICES = [
    SimpleNamespace(name="microphone", description="Microphone", media_types=["audio"]),
    SimpleNamespace(name="front", description="Front camera", media_types=["video"]),
    SimpleNamespace(name="screen", description="Capture screen 0", media_types=["video"]),
]


@pytest.fixture
def opened(monkeypatch):
    def camera_of_25_fps(name, format, container_options):
        if container_options.get("framerate", "25") != "25":
            raise OSError
        return format, name

    def opened(platform, source):
        monkeypatch.setattr(cameras, "sys", SimpleNamespace(platform=platform))
        return cameras.open_camera(source, {})

    monkeypatch.setattr(av, "enumerate_input_devices", lambda _: DEVICES)
    monkeypatch.setattr(cameras, "open_container", camera_of_25_fps)
    return opened


@pytest.mark.parametrize(
    ("platform", "source", "expected"),
    [
        ("linux", "0", ("v4l2", "/dev/video0")),
        ("linux", "/dev/video2", ("v4l2", "/dev/video2")),
        ("win32", "0", ("dshow", "video=front")),
        ("win32", "video=Back", ("dshow", "video=Back")),
        ("darwin", "0", ("avfoundation", "front:none")),
        ("darwin", "video=Back", ("avfoundation", "Back:none")),
    ],
)
def test_a_camera_is_opened_at_its_own_rate(opened, platform, source, expected):
    assert opened(platform, source) == expected


def test_a_screen_is_no_camera(opened):
    with pytest.raises(InputError, match="no such camera"):
        opened("darwin", "1")
