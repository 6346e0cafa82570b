"""Frames from video files, folders of images, cameras and streams; and a video writer.

PyAV is imported only when a video is opened.
"""

from anyview.video.frame import Frame
from anyview.video.live_source import LiveSource, Notice
from anyview.video.reading import read_frames
from anyview.video.sources import VIDEO_SUFFIXES, is_frame_folder
from anyview.video.writing import WRITABLE_SUFFIXES, VideoWriter

__all__ = [
    "VIDEO_SUFFIXES",
    "WRITABLE_SUFFIXES",
    "Frame",
    "LiveSource",
    "Notice",
    "VideoWriter",
    "is_frame_folder",
    "read_frames",
]
