"""Makes video files of every kind with PyAV alone."""

from fractions import Fraction

import av
import numpy as np

FPS = 30


def picture(index=0, width=96, height=64):
    """Smooth, unlike itself under any turn or mirroring, and telling its index by its blue."""
    x, y = np.meshgrid((np.arange(width) + 0.5) / width, (np.arange(height) + 0.5) / height)
    blue = np.full_like(x, 20 + 18 * (index % 12))
    return np.stack([30 + 200 * x, 30 + 200 * y, blue], axis=2).round().astype(np.uint8)


def pictures(count=12, **size):
    return [picture(index, **size) for index in range(count)]


def encode(
    path,
    images,
    codec="libx264",
    pix_fmt="yuv420p",
    *,
    times=None,
    fps=FPS,
    options=None,
    container_options=None,
    colours=None,
    before=None,
    prepare=None,
):
    """`before(container)` adds earlier streams and may return their packets."""
    quality = {
        "libx264": {"crf": "8", "preset": "veryfast"},
        "libx265": {"crf": "8", "preset": "ultrafast", "x265-params": "log-level=none"},
        "libvpx-vp9": {"crf": "4", "b": "0", "cpu-used": "8"},
        "libsvtav1": {"crf": "2", "preset": "8"},
    }.get(codec, {"qmin": "1", "qmax": "2"})
    with av.open(path, "w", container_options=container_options or {}) as container:
        packets = before(container) if before else ()
        stream = container.add_stream(codec, rate=fps, options=quality | (options or {}))
        encoder = stream.codec_context
        encoder.height, encoder.width = images[0].shape[:2]
        encoder.pix_fmt = pix_fmt
        tick = encoder.time_base = Fraction(1, fps if times is None else 1000)
        space, span = colours or (None, None)
        if colours:
            encoder.colorspace, encoder.color_range = space, span
        if prepare:
            prepare(stream)
        container.mux(list(packets))
        channels = "rgba" if images[0].shape[2] == 4 else "rgb24"
        for index, image in enumerate(images):
            frame = av.VideoFrame.from_ndarray(np.ascontiguousarray(image), format=channels)
            frame = frame.reformat(format=pix_fmt, dst_colorspace=space, dst_color_range=span)
            frame.pts = index if times is None else round(1000 * times[index])
            frame.time_base = tick
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
    return path


def encode_hls(path, images, **layout):
    """A playlist of segments that last a second."""
    layout |= {"hls_time": "1", "hls_list_size": "0"}
    options = {"tune": "zerolatency", "g": str(FPS), "sc_threshold": "0"}
    return encode(path, images, options=options, container_options=layout)


def sound(container, seconds=1, codec="aac"):
    stream = container.add_stream(codec, rate=8000, layout="mono")
    frame = av.AudioFrame.from_ndarray(np.zeros((1, 8000 * seconds), "f4"), "fltp", "mono")
    frame.sample_rate, frame.pts = 8000, 0
    return stream.encode(frame) + stream.encode()


def cover_art(container):
    stream = container.add_stream("png")
    encoder = stream.codec_context
    encoder.width, encoder.height, encoder.pix_fmt = 200, 200, "rgb24"
    stream.disposition = av.stream.Disposition.attached_pic
    frame = av.VideoFrame.from_ndarray(np.zeros((200, 200, 3), np.uint8), format="rgb24")
    return stream.encode(frame) + stream.encode()


def encode_turned(path, images, quarter_turns, mirrored):
    """Stores the images so that a player must turn them anticlockwise, then mirror them."""
    stored = [np.rot90(image[:, ::-1] if mirrored else image, -quarter_turns) for image in images]
    return encode(
        path,
        stored,
        prepare=lambda stream: stream.set_display_rotation(90 * quarter_turns, hflip=mirrored),
    )
