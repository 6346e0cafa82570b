"""What a file's bytes say about its length, where FFmpeg does not tell."""

import os
import re
import struct
from pathlib import Path
from uuid import UUID

from anyview._support.errors import InputError

_MAX_ZEROS_SHARE = 0.1
_MIN_ZEROS = 1024
_INDEX_SHARE = 0.03  # What follows the frames may be missing.
_BLOCK_BYTES = 1 << 16
_ASF_FILE_PROPERTIES = UUID("8CABDCA1-A947-11CF-8EE4-00C00C205365").bytes_le
_MXF_HEADER_PARTITION = re.compile(
    re.escape(bytes.fromhex("060e2b34020501010d0102010102")) + b"..(.)", re.DOTALL
)
# The sizes that a writer leaves open when it cannot go back to the header.
_OPEN_SIZES = {
    "matroska": re.compile(rb"\x18\x53\x80\x67(\xff|\x01\xff{7})"),
    "flv": re.compile(rb"\0\x08filesize\0{9}"),
}
_HEADER_BYTES = 4096
_AVI_CHUNK = struct.Struct("<4sI")


def was_streamed(path: Path, container_format: str) -> bool:
    """Whether it was written to a pipe. A duration in its header is then that of the input."""
    if container_format not in _OPEN_SIZES:
        return False
    with path.open("rb") as file:
        return bool(_OPEN_SIZES[container_format].search(file.read(_HEADER_BYTES)))


def repeats_after(path: Path, position: int, stream: int) -> int:
    """The empty chunks after an AVI's last picture. Each repeats it, and FFmpeg skips them."""
    pictures, count = (b"%02ddc" % stream, b"%02ddb" % stream), 0
    with path.open("rb") as file:
        file.seek(position + position % 2)
        while len(head := file.read(_AVI_CHUNK.size)) == _AVI_CHUNK.size and head[0]:
            name, size = _AVI_CHUNK.unpack(head)
            count += name in pictures and not size
            file.seek(4 if name in (b"LIST", b"RIFF") else size + size % 2, os.SEEK_CUR)
    return count


def check_size_on_disk(path: Path, container_format: str) -> None:
    """Refuses a file that is smaller than its header says, or that ends in many zeros.

    A download leaves those when it reserves room and then stops.
    """
    size = written = path.stat().st_size
    with path.open("rb") as file:
        declared = _declared_bytes(file.read(_BLOCK_BYTES), container_format)
        for start in reversed(range(0, size, _BLOCK_BYTES)):
            file.seek(start)
            written = start + len(file.read(_BLOCK_BYTES).rstrip(b"\0"))
            if written > start:
                break
    if size < (1 - _INDEX_SHARE) * declared:
        raise InputError(
            f"it is cut short: {declared - size:,} of its {declared:,} bytes "
            f"({1 - size / declared:.0%}) are missing"
        )
    if size - written > max(_MAX_ZEROS_SHARE * size, _MIN_ZEROS):
        raise InputError(f"it is cut short: its last {1 - written / size:.0%} holds only zeros")


def _declared_bytes(head: bytes, container_format: str) -> int:
    """Zero for other formats, and for a file that was written as a stream."""
    if container_format == "asf":
        fields = head.partition(_ASF_FILE_PROPERTIES)[2]
        is_broadcast = int.from_bytes(fields[72:73]) & 1
        return 0 if is_broadcast else int.from_bytes(fields[24:32], "little")
    if container_format == "mxf" and (key := _MXF_HEADER_PARTITION.search(head)):
        # The pack's length takes one byte, or as many more as that one says.
        fields = head[key.end() + max(ord(key[1]) - 128, 0) :]
        return int.from_bytes(fields[24:32], "big")  # Where the footer starts.
    return 0
