"""Makes a video, and spoils it in the ways that copies and disks do."""

import av
import numpy as np

from video.encoding import encode, picture

FRAMES = 60


def film(folder, suffix, codec="libx264", layout=None, **options):
    """Two seconds of grainy frames, all about the same size, with the index in front."""
    grain = np.random.default_rng(0).integers(0, 20, (FRAMES, 64, 96, 3), np.uint8)
    images = [picture(index) + grain[index] for index in range(FRAMES)]
    layout = layout or ({"movflags": "faststart"} if suffix in ("mp4", "mov") else {})
    pix_fmt = "yuvj420p" if codec == "mjpeg" else "yuv420p"
    path = folder / f"a.{suffix}"
    return encode(
        path, images, codec, pix_fmt, options={"g": "10"}, container_options=layout, **options
    )


def cut(path, share):
    path.write_bytes(path.read_bytes()[: round(share * path.stat().st_size)])
    return path


def blank(path, first, last):
    content = bytearray(path.read_bytes())
    first, last = round(first * len(content)), round(last * len(content))
    content[first:last] = bytes(last - first)
    path.write_bytes(content)
    return path


def spoil_frames(path, indices, kept_bytes=0):
    with av.open(str(path)) as container:
        packets = [bytes(packet) for packet in container.demux(video=0)]
    content = path.read_bytes()
    for packet in (packets[index] for index in indices):
        content = content.replace(packet, packet[:kept_bytes].ljust(len(packet), b"\0"))
    path.write_bytes(content)
    return path
