import io
import json
import os
import zipfile
from pathlib import Path

import numpy as np
import pytest

from anyview import Clip, InputError, NoPersonError, mannequin, read_clip, write_clip
from anyview.clips import files
from anyview.clips.files.json_clip import json_text
from anyview.clips.files.reading import MAX_FILE_BYTES
from anyview.layouts import Layout
from anyview.layouts.layout import TORSO

STORED = Path(__file__).parent / "stored"
JOINTS = mannequin.perform("kick").clip().joints[:4]


def full_clip():
    joints = JOINTS.copy()
    joints[1, 3] = np.nan
    confidence = np.linspace(0, 1, 80).reshape(4, 20)
    times = 1.7e9 + np.array([0, 0.033, 0.1, 0.13])
    return Clip(
        joints, "kinect20", times=times, confidence=confidence, up="-z", pose_source={"max_fps": 5}
    )


def assert_same(clip, expected):
    assert (clip.layout, clip.up) == (expected.layout, expected.up)
    for part in ("joints", "times", "confidence"):
        np.testing.assert_array_equal(getattr(clip, part), getattr(expected, part))


@pytest.mark.parametrize("name", ["take.npz", "TAKE.NPZ", "take.csv", "prise é 一.CSV"])
def test_a_clip_comes_back_bit_for_bit(name, tmp_path):
    write_clip(full_clip(), tmp_path / name)
    assert_same(read_clip(tmp_path / name), full_clip())
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_json_that_we_print_comes_back(tmp_path):
    (tmp_path / "take.json").write_text(json_text(full_clip()))
    assert_same(read_clip(tmp_path / "take.json"), full_clip())


def test_npz_keeps_the_pose_source_and_an_own_layout(tmp_path):
    layout = Layout("box", TORSO, dict.fromkeys(TORSO, "hip_centre"))
    write_clip(Clip(JOINTS[:, :4], layout, 15, pose_source={"max_fps": 5}), tmp_path / "a.npz")
    clip = read_clip(tmp_path / "a.npz")
    assert (clip.layout, clip.pose_source) == (layout, {"max_fps": 5})


@pytest.mark.parametrize(
    "name", ["version1.npz", "version1.csv", "version2.npz", "version2.csv", "version2.json"]
)
def test_files_of_earlier_releases_still_open(name):
    clip = read_clip(STORED / name)
    assert clip.up == (None if "1" in name else "y")
    assert (clip.layout, clip.times.tolist()) == ("openni15", [2.0, 2.25, 2.5])
    np.testing.assert_allclose(clip.joints[2, 8], [-0.579, 1.7, 0.144], atol=1e-6)
    assert np.isnan(clip.joints[1, 0]).all()
    assert clip.confidence[:, 0].tolist() == [0.75, 0, 0.75]


def test_an_own_layout_of_an_earlier_release_still_opens():
    clip = read_clip(STORED / "version1_own_layout.npz")
    assert clip.layout == Layout("box", TORSO, dict.fromkeys(TORSO, "hip_centre"))
    assert (clip.pose_source, clip.up) == ({"max_fps": 4}, "y")


@pytest.mark.parametrize("suffix", [".npz", ".csv", ".json"])
@pytest.mark.parametrize("up", [None, "x", "-y"])
def test_up_stands_in_only_where_the_file_has_none(up, suffix, tmp_path):
    clip, path = Clip(JOINTS, "kinect20", 15, up=up, pose_source={"a": 1}), tmp_path / f"a{suffix}"
    path.write_text(json_text(clip)) if suffix == ".json" else write_clip(clip, path)
    assert (read_clip(path).up, read_clip(path, up="z").up) == (up, up or "z")


@pytest.mark.parametrize("suffix", [".npz", ".json"])
def test_times_far_apart_are_believed_only_in_our_own_files(suffix, tmp_path):
    slow, path = Clip(JOINTS, "kinect20", fps=1 / 900), tmp_path / f"take{suffix}"
    path.write_text(json_text(slow)) if suffix == ".json" else write_clip(slow, path)
    assert_same(read_clip(path), slow)
    if suffix == ".json":
        path.write_text(json.dumps({"skeletons": JOINTS.tolist(), "times": slow.times.tolist()}))
    else:
        np.savez(path, joints=JOINTS, layout="kinect20", times=slow.times)
    with pytest.raises(InputError, match="milliseconds"):
        read_clip(path)


def test_a_failed_write_keeps_the_earlier_file(tmp_path, monkeypatch):
    def fill_the_disk(clip, path):
        path.write_bytes(b"half")
        raise OSError(28, "No space left on device")

    write_clip(full_clip(), tmp_path / "take.npz")
    monkeypatch.setitem(files._WRITERS, ".npz", fill_the_disk)
    with pytest.raises(OSError, match="No space"):
        write_clip(full_clip()[:1], tmp_path / "take.npz")
    assert len(read_clip(tmp_path / "take.npz")) == 4


def test_npz_made_by_hand_needs_only_joints(tmp_path):
    np.savez_compressed(tmp_path / "a.npz", joints=JOINTS.astype(">f8"), layout="kinect20", fps=25)
    assert_same(read_clip(tmp_path / "a.npz"), Clip(JOINTS, "kinect20", 25))
    np.savez(tmp_path / "b.npz", joints=np.asfortranarray(JOINTS), notes=np.array([{}]))
    assert_same(read_clip(tmp_path / "b.npz", "kinect20", 25), Clip(JOINTS, "kinect20", 25))


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        ({"joints": np.array([print], dtype=object)}, "never loaded"),
        ({"joints": JOINTS + 0j}, "must hold numbers"),
        ({"joints": None}, "no array named 'joints'"),
        ({"joints": JOINTS[..., :1]}, "must have shape"),
        ({"anyview_version": 3}, "later anyview"),
        ({"up": "north"}, "up must be one of"),
        ({"layout": None}, "does not name its layout"),
        ({"layout": "kinect99"}, "unknown layout"),
        ({"layout.parents": ["a"]}, "unusable layout"),
        ({"layout.names": ["\ud800"]}, "damaged"),
        ({"layout": np.array([0x110000], "<u4").view("<U1")}, "damaged"),
        ({"fps": None}, "neither times nor fps"),
        ({"fps": [1, 2]}, "single number"),
        ({"pose_source": "[1]"}, "JSON object"),
        ({"pose_source": "[" * 5000}, "unusable layout or pose source"),
    ],
)
def test_bad_npz_is_explained(entries, cause, tmp_path):
    entries = {"joints": JOINTS, "layout": "kinect20", "fps": 15} | entries
    np.savez(tmp_path / "take.npz", **{k: v for k, v in entries.items() if v is not None})
    with pytest.raises(InputError, match=f"take.npz.*{cause}"):
        read_clip(tmp_path / "take.npz")


def test_every_truncated_or_flipped_npz_is_refused_or_right(tmp_path):
    path = tmp_path / "take.npz"
    write_clip(full_clip(), path)
    whole = path.read_bytes()
    for place in range(1, len(whole), 37):
        for damaged in (
            whole[:place],
            whole[:place] + bytes([whole[place] ^ 4]) + whole[place + 1 :],
        ):
            path.write_bytes(damaged)
            try:
                clip = read_clip(path)
            except InputError:
                continue
            assert_same(clip, full_clip())


@pytest.mark.parametrize("header", [b"-" * 9000 + b"1", b"(" * 9000, b"{[]: 1}", b"'"])
def test_a_header_that_trips_pythons_parser_is_damage(header, tmp_path):
    with zipfile.ZipFile(tmp_path / "take.npz", "w") as archive:
        length = len(header).to_bytes(2, "little")
        archive.writestr("joints.npy", np.lib.format.magic(1, 0) + length + header)
    with pytest.raises(InputError, match="damaged"):
        read_clip(tmp_path / "take.npz")


def test_a_header_that_claims_terabytes_allocates_nothing(tmp_path):
    header = io.BytesIO()
    claim = {"descr": "<f4", "fortran_order": False, "shape": (10**11, 20, 3)}
    np.lib.format.write_array_header_1_0(header, claim)
    with zipfile.ZipFile(tmp_path / "take.npz", "w") as archive:
        archive.writestr("joints.npy", header.getvalue())
    with pytest.raises(InputError, match="shorter than its shape"):
        read_clip(tmp_path / "take.npz")


@pytest.mark.parametrize("suffix", sorted(files.SKELETON_SUFFIXES))
def test_what_is_absent_huge_or_no_file_is_refused_unread(suffix, tmp_path):
    path = tmp_path / f"take{suffix}"
    with pytest.raises(InputError, match="No such file"):
        read_clip(path)
    path.touch()
    os.truncate(path, MAX_FILE_BYTES + 1)
    with pytest.raises(InputError, match="the limit is"):
        read_clip(path)
    path.unlink()
    path.mkdir()
    with pytest.raises(InputError, match="not a file"):
        read_clip(path)


def test_unknown_suffixes_and_contradicted_layouts_are_refused(tmp_path):
    with pytest.raises(InputError, match="not a skeleton file"):
        read_clip(tmp_path / "take.xlsx")
    with pytest.raises(InputError, match="must end in"):
        write_clip(full_clip(), tmp_path / "take.json")
    with pytest.raises(InputError, match="holds openni15 skeletons, not kinect20"):
        read_clip(STORED / "version1.npz", "kinect20")


def test_data_set_json_is_kinect20_at_15_fps_and_may_hold_nan(tmp_path):
    joints = full_clip().joints
    content = json.dumps({"skeletons": joints.tolist(), "label": 3}, indent=1)
    (tmp_path / "take.json").write_text(content, encoding="utf-8-sig")
    assert_same(read_clip(tmp_path / "take.json"), Clip(joints, "kinect20", 15))
    assert read_clip(tmp_path / "take.json", fps=30).times[3] == 0.1


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"skeletons": [', "not valid JSON"),
        ("[1]", 'no "skeletons"'),
        ('{"skeletons": [[[1, 2, 3]], []]}', "not a regular array"),
        ('{"skeletons": [[[1, 2, 3]]]}', "does not name its layout"),
        ('{"skeletons": [], "layout": 3}', "name of a built-in layout"),
    ],
)
def test_bad_json_is_explained(content, cause, tmp_path):
    (tmp_path / "take.json").write_text(content)
    with pytest.raises(InputError, match=f"take.json.*{cause}"):
        read_clip(tmp_path / "take.json")


def ntu_text(frames):
    lines = [len(frames)]
    for bodies in frames:
        lines.append(len(bodies))
        for identity, joints in bodies.items():
            lines += [f"{identity} 0 1 1 1 1 0 0.02 0.05 2", 25]
            lines += [f"{x} {y} {z} 277 191 1036 519 -0.2 0.05 0.9 -0.1 2" for x, y, z in joints]
    return "\r\n".join(map(str, lines))


def test_ntu_follows_the_moving_body_by_its_identity(tmp_path):
    kick = mannequin.perform("kick").clip("kinect25").joints[4:8].copy()
    actor, bystander, ghost = 72057594037931101, 72057594037931102, 72057594037931103
    frames = [
        {bystander: kick[0] + 1, actor: kick[0]},
        {actor: kick[1], bystander: kick[0] + 1, ghost: kick[0] * 9},
        {},
        {bystander: kick[0] + 1, actor: kick[3]},
    ]
    (tmp_path / "a.skeleton").write_text(ntu_text(frames))
    kick[2] = np.nan
    assert_same(read_clip(tmp_path / "a.skeleton"), Clip(kick, "kinect25", 30, up="y"))


def test_ntu_does_not_take_lost_joints_for_movement(tmp_path):
    kick = mannequin.perform("kick").clip("kinect25").joints[4:8]
    still = np.repeat(kick[:1] + 3, 4, axis=0)
    still[1, 7] = 0
    (tmp_path / "a.skeleton").write_text(
        ntu_text([{1: a, 2: b} for a, b in zip(still, kick, strict=True)])
    )
    np.testing.assert_array_equal(read_clip(tmp_path / "a.skeleton").joints, kick)


def test_ntu_without_a_body_or_cut_short_is_explained(tmp_path):
    path = tmp_path / "a.skeleton"
    path.write_text(ntu_text([{}, {}]))
    with pytest.raises(NoPersonError):
        read_clip(path)
    path.write_text(ntu_text([{1: np.ones((25, 3))}])[:-8])
    with pytest.raises(InputError, match="line 29: expected 12 numbers"):
        read_clip(path)
    path.write_text("99999999999\n0\n")
    with pytest.raises(InputError, match="line 1: 99999999999 frames"):
        read_clip(path)
