"""Opens a camera through the capture device of each platform."""

import sys
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from anyview._support.errors import InputError
from anyview.video.decoding import import_av, open_container

if TYPE_CHECKING:
    from av.container import InputContainer

# AVFoundation must be told a rate that the camera offers, and has no way to ask for those.
_MAC_RATES = ("30", "ntsc", "25", "24", "60", "50", "20", "15", "10")


def is_camera(source: str) -> bool:
    return source.isdecimal() or source.startswith(("/dev/video", "/dev/v4l/", "video="))


def open_camera(source: str, options: dict[str, str], **settings: Any) -> "InputContainer":
    def open_as(device: str, name: str, **more: str) -> "InputContainer":
        return open_container(name, format=device, container_options=options | more, **settings)

    if sys.platform == "win32":
        return open_as("dshow", f"video={_name('dshow', source)}")
    if sys.platform == "darwin":
        name = f"{_name('avfoundation', source)}:none"
        for rate in _MAC_RATES[:-1]:
            with suppress(OSError):
                return open_as("avfoundation", name, framerate=rate)
        return open_as("avfoundation", name, framerate=_MAC_RATES[-1])
    return open_as("v4l2", f"/dev/video{source}" if source.isdecimal() else source)


def _name(device: str, source: str) -> str:
    """What the capture device calls a camera. Its list holds microphones and screens too."""
    if not source.isdecimal():
        return source.removeprefix("video=")
    names: list[str] = [
        each.name
        for each in import_av().enumerate_input_devices(device)
        if "video" in each.media_types and not each.description.startswith("Capture screen")
    ]
    if int(source) >= len(names):
        raise InputError(f"no such camera; there are {len(names)}, counted from 0")
    return names[int(source)]
