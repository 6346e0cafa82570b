import errno
import os
import resource
import signal
import struct
import subprocess
import sys
import zlib

import numpy as np
import pytest

import anyview
from anyview import InputError
from samples import DESCRIPTORS, new_clip, trained


@pytest.fixture
def saved(tmp_path):
    trained("ksc").save(tmp_path / "moves.anyview")
    return tmp_path / "moves.anyview"


def sealed(content):
    return content + struct.pack("<I", zlib.crc32(content))


def test_the_file_is_as_documented(saved):
    data = saved.read_bytes()
    assert data.startswith(b"ANYVIEW\0\3\0\0\0")
    assert data == sealed(data[:-4])


def test_any_flipped_bit_or_cut_is_noticed(saved):
    data = saved.read_bytes()
    for place in [
        *range(24),
        *np.random.default_rng(0).integers(len(data), size=40),
        len(data) - 1,
    ]:
        for damaged in (data[:place], data[:place] + bytes([data[place] ^ 4]) + data[place + 1 :]):
            saved.write_bytes(damaged)
            with pytest.raises(InputError, match=r"moves\.anyview: .*(damaged|not an anyview)"):
                anyview.load(saved)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b"ANYVIEW\0\3", b"ANYVIEW\0\4", "format version 4.*upgrade"),
        (b"\3\0\0\0ksc", b"\3\0\0\0k\xffc", "no descriptor"),
        (b".weights\0\0\0\0", b".weights\1\0\0\0", "'weights' has the wrong type"),
        (b"weights\0\0\0\0", b"weights\0\0\0\0\xff\xff\xff\xff", "malformed"),
        (b"samples\1\0\0\0\1\0\0\0\x10", b"samples\1\0\0\0\1\0\0\0\x11", "values, not"),
        (b"\3\0\0\0str", b"\3\0\0\0int", "malformed"),
        (b"\3\0\0\0bow", b"\3\0\0\0b\xffw", "malformed"),
        (b"\2\0\0\0{}", b"\2\0\0\0{[", "malformed"),
    ],
)
def test_wrong_content_behind_a_right_checksum_is_refused(saved, old, new, message):
    content = saved.read_bytes()[:-4]
    assert old in content
    saved.write_bytes(sealed(content.replace(old, new)))
    with pytest.raises(InputError, match=message):
        anyview.load(saved)


@pytest.mark.parametrize("descriptor", DESCRIPTORS)
def test_nan_weights_are_refused(descriptor, saved):
    trained(descriptor).save(saved)
    saved.write_bytes(sealed(saved.read_bytes()[:-8] + struct.pack("<f", np.nan)))
    with pytest.raises(InputError, match="must be from"):
        anyview.load(saved)


def test_what_is_not_a_model_is_refused_unread(saved):
    for path in (saved.parent, saved.parent / "absent"):
        with pytest.raises(InputError, match="cannot read"):
            anyview.load(path)
    os.truncate(saved, 2**31 + 1)
    with pytest.raises(InputError, match="at most 2 GiB"):
        anyview.load(saved)


def test_a_full_disk_leaves_the_earlier_model(saved):
    before, model = saved.read_bytes(), trained("larp")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        with pytest.raises(OSError) as caught:
            model.save(saved)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (caught.value.errno, caught.value.filename) == (errno.EFBIG, str(saved))
    assert saved.read_bytes() == before
    assert list(saved.parent.iterdir()) == [saved]


def test_the_file_is_whole_while_two_processes_save_it_and_after_they_are_killed(saved):
    program = "import anyview\nm = anyview.load('moves.anyview')\nprint(flush=True)\n"
    program += "for _ in range(10**5): m.save('moves.anyview')"
    command, expected = [sys.executable, "-c", program], trained("ksc").recognize(new_clip())
    writers = [subprocess.Popen(command, cwd=saved.parent, stdout=subprocess.PIPE) for _ in "ab"]
    try:
        for writer in writers:
            writer.stdout.readline()
        for _ in range(200):
            anyview.load(saved)
    finally:
        for writer in writers:
            writer.kill()
            writer.communicate()
    assert [writer.returncode for writer in writers] == [-signal.SIGKILL] * 2
    assert anyview.load(saved).recognize(new_clip()) == expected


def test_saving_through_a_link_keeps_the_link_and_the_permissions(saved):
    link = saved.with_name("current.anyview")
    link.symlink_to(saved)
    saved.chmod(0o600)
    trained("larp").save(link)
    assert link.is_symlink() and b"larp" in saved.read_bytes()
    assert saved.stat().st_mode & 0o777 == 0o600
