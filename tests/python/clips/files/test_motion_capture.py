"""TRC, BVH, C3D and OpenPose's folders."""

import re
from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose

from anyview import InputError, NoPersonError, Recognizer, datasets, mannequin, read_clip
from anyview.clips.files import bvh_clip, c3d_clip, openpose_clip, trc_clip
from anyview.layouts.layout import both_sides
from anyview.layouts.names import find_joints
from anyview.pose import PoseSettings
from clips.files.captures import RIGS, write_bvh, write_c3d, write_openpose, write_trc

KICK = mannequin.perform("kick", fps=30)
BODY = KICK.clip("kinect20", heading=30)[:12]
LIMBS = both_sides("shoulder", "elbow", "wrist", "hip", "knee", "ankle")
Z_UP = np.array([[1, 0, 0], [0, 0, 1], [0, -1, 0]])


def joint(clip, name):
    return clip.joints[:, clip.layout.names.index(name)]


def markers(turn=1000 * np.eye(3)):  # noqa: B008
    return {
        name[0].upper() + name.split("_")[1].title(): joint(BODY, name) @ turn for name in LIMBS
    }


def assert_limbs(clip, expected, tolerance):
    for name in LIMBS:
        assert_allclose(joint(clip, name), expected(name), atol=tolerance, err_msg=name)
    assert_allclose(clip.times, BODY.times, atol=1e-3)


@pytest.mark.parametrize("rig", RIGS)
@pytest.mark.parametrize(("order", "with_positions"), [("ZXY", False), ("XYZ", True)])
def test_bvh(rig, order, with_positions, tmp_path):
    truth = write_bvh(tmp_path / "a.bvh", BODY, rig, order, with_positions)
    clip = read_clip(tmp_path / "a.bvh")
    assert_limbs(clip, truth.get, 1e-4)
    assert_allclose(joint(clip, "left_foot"), truth["left_foot"], atol=1e-4)
    assert np.isfinite(clip.joints).all() and clip.up == "y"


def test_makehumans_twist_bones_are_no_joints():
    arm = "clavicle shoulder01 upperarm01 upperarm02 lowerarm01 lowerarm02 wrist finger3-1"
    leg = "pelvis upperleg01 upperleg02 lowerleg01 lowerleg02 foot toe1-1"
    names, parents = ["root"], [-1]
    for limb, side in product((arm, leg), "LR"):
        parents += [0, *range(len(names), len(names) + limb.count(" "))]
        names += [f"{bone}.{side}" for bone in limb.split()]
    for tree in (parents, None):
        found = find_joints(names, tree)
        assert [names[min(found[name])] for name in LIMBS[:6]] == [
            *("upperarm01.L", "lowerarm01.L", "wrist.L", "upperleg01.L", "lowerleg01.L", "foot.L")
        ]


BVH_FORMS = {
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "braces after names": lambda text: re.sub(r"\n\s*\{", " {", text),
    "names with spaces": lambda text: text.replace("mixamorig:", "Bip01 "),
    "decimal commas": lambda text: text.replace(".", ","),
    "blank lines": lambda text: text.replace("\n", " \n\n"),
    "upper case": str.upper,
}


@pytest.mark.parametrize("form", BVH_FORMS)
def test_bvh_as_others_write_it(form, tmp_path):
    truth = write_bvh(path := tmp_path / "a.bvh", BODY)
    path.write_bytes(BVH_FORMS[form](path.read_text()).encode())
    assert_limbs(read_clip(path), truth.get, 1e-4)


BAD_BVH = {
    "lack MOTION": lambda text: text[:400],
    "ends after 6 of its 12 frames": lambda text: "\n".join(text.splitlines()[:-6]),
    "values for .* channels": lambda text: text.replace("3 Zrotation", "2", 1),
    "99,999,999,999 frames": lambda text: text.replace("Frames: 12", "Frames: 99999999999"),
    "outside the ROOT": lambda text: text.replace("}", "}}", 9),
    "needs left_shoulder": lambda text: text.replace("Left", "Port"),
}


@pytest.mark.parametrize("cause", BAD_BVH)
def test_bad_bvh_is_explained(cause, tmp_path):
    write_bvh(path := tmp_path / "a.bvh", BODY)
    path.write_text(BAD_BVH[cause](path.read_text()))
    with pytest.raises(InputError, match=f"a.bvh.*{cause}"):
        read_clip(path)


@pytest.mark.parametrize(("write", "name"), [(write_c3d, "a.c3d"), (write_trc, "a.trc")])
def test_markers_with_a_gap(write, name, tmp_path):
    given = markers()
    given["LKnee"][3:5] = np.nan
    write(tmp_path / name, given, 30)
    expected = dict(zip(LIMBS, given.values(), strict=True))
    assert_limbs(read_clip(tmp_path / name), expected.get, 0.01)


def test_markers_around_a_joint_are_averaged(tmp_path):
    around = {"shoulder": ["SHO"], "elbow": ["ELB"], "wrist": ["WRA", "WRB"], "knee": ["KNE"]}
    around |= {"hip": ["ASI", "PSI"], "ankle": ["ANK"]}
    given = {"Ann:LKneeAngles": joint(BODY, "head"), "Ann:LTHI": joint(BODY, "head")}
    for name in LIMBS:
        labels = around[name.split("_")[1]]
        for place, label in enumerate(labels):
            shift = 2 * place - len(labels) + 1
            given[f"Ann:{name[0].upper()}{label}"] = 1000 * joint(BODY, name) + 30 * shift
    write_c3d(tmp_path / "a.c3d", given, 30)
    assert_limbs(read_clip(tmp_path / "a.c3d"), lambda name: 1000 * joint(BODY, name), 0.01)


def test_up_is_that_of_the_format_if_the_body_bears_it_out(tmp_path):
    def up_of(write, name, turn, *screen, **options):
        write(tmp_path / name, markers(1000 * turn), 30, *screen)
        return read_clip(tmp_path / name, **options).up

    assert up_of(write_trc, "a.trc", np.eye(3)) == "y"
    assert up_of(write_trc, "a.trc", Z_UP) is None
    assert up_of(write_trc, "a.trc", Z_UP, up="z") == "z"
    assert up_of(write_c3d, "a.c3d", Z_UP) == "z"
    assert up_of(write_c3d, "a.c3d", np.eye(3), "+Y") == "y"
    assert up_of(write_c3d, "a.c3d", Z_UP, "+Y") is None


def test_trc_with_empty_cells_short_rows_and_rounded_times(tmp_path):
    write_trc(path := tmp_path / "a.trc", markers(), 30)
    lines = [line.split("\t") for line in path.read_text().splitlines()]
    for cells in lines[-12:]:
        cells[1] = f"{float(cells[1]):.1f}"
    lines[-3][2:5], lines[-2] = [""] * 3, lines[-2][:-3]
    path.write_text("\n".join("\t".join(cells).rstrip() for cells in lines))
    expected = dict(zip(LIMBS, markers().values(), strict=True))
    expected["left_shoulder"][-3] = expected["right_ankle"][-2] = np.nan
    assert_limbs(read_clip(path), expected.get, 0.01)


@pytest.mark.parametrize("place", [0, 4, 12])
def test_trc_with_unnamed_markers(place, tmp_path):
    given = list(markers().items())
    given[place:place] = [(f"Stray{k}", joint(BODY, "head")) for k in range(2)]
    write_trc(path := tmp_path / "a.trc", dict(given), 30)
    lines = re.sub(r"Stray\d", "", path.read_text()).splitlines()
    path.write_text("\n".join(map(str.rstrip, lines)))
    assert_limbs(read_clip(path), lambda name: 1000 * joint(BODY, name), 0.01)
    path.write_text("\n".join([*lines[:-1], lines[-1].replace("\t", "\t7\t", 1)]))
    with pytest.raises(InputError, match="no whole X, Y and Z"):
        read_clip(path)


@pytest.mark.parametrize("frames", [65_535, 66_001])
def test_a_c3d_with_more_frames_than_its_header_can_count(frames, tmp_path):
    given = {name: np.resize(path, (frames, 3)) for name, path in markers().items()}
    write_c3d(path := tmp_path / "a.c3d", given, 100)
    assert_allclose(joint(read_clip(path), "left_knee"), given["LKnee"], atol=0.01)


def test_a_damaged_c3d_is_refused(tmp_path):
    write_c3d(path := tmp_path / "a.c3d", markers(), 30)
    whole = path.read_bytes()
    for length in (1, 300, 600, len(whole) - 1024):
        path.write_bytes(whole[:length])
        with pytest.raises(InputError, match=r"a\.c3d is damaged"):
            read_clip(path)


def test_too_many_frames_are_refused(tmp_path, monkeypatch):
    write_trc(tmp_path / "a.trc", markers(), 30)
    write_bvh(tmp_path / "a.bvh", BODY)
    write_openpose(tmp_path / "a", [[person] for person in body25(KICK)])
    for module in (trc_clip, bvh_clip, c3d_clip):
        monkeypatch.setattr(module, "MAX_FRAMES", 7)
    monkeypatch.setattr(openpose_clip, "MAX_FILES", 7)
    for name in ("a.trc", "a.bvh", "a.c3d", "a"):
        with pytest.raises(InputError, match=r"(than|to) 7 "):
            read_clip(tmp_path / name, fps=30)


def body25(take, shift=0):
    order = [0, 0, 6, 8, 10, 5, 7, 9, 0, 12, 14, 16, 11, 13, 15, 2, 1, 4, 3, 15, 15, 15, 16, 16, 16]
    points = take.clip("coco17").joints[:, order, :2] * (300, -300) + (640 + shift, 600)
    return np.insert(points, 2, 0.75, axis=2)


def test_openpose_follows_the_person_who_moves(tmp_path):
    actor = body25(KICK)
    actor[3, 4] = 0
    bystander = body25(KICK, 400)[0]
    frames = [[person, bystander][:: (-1) ** k] for k, person in enumerate(actor)]
    frames[5], frames[6] = [], [bystander]
    write_openpose(tmp_path / "take", frames)
    (tmp_path / "take" / "take_2_000000000008_keypoints.json").unlink()
    clip = read_clip(tmp_path / "take", fps=30)
    expected = actor[:, 4, :2].copy()
    expected[[3, 5, 6]] = np.nan
    assert_allclose(joint(clip, "right_wrist"), np.delete(expected, 8, 0), atol=1e-3)
    assert (clip.up, clip.times[8], clip.confidence.max()) == ("-y", 0.3, 0.75)


def test_bad_openpose_folders_are_explained(tmp_path):
    write_openpose(tmp_path / "a", [[np.ones((25, 3))], [np.ones((18, 3))]])
    with pytest.raises(InputError, match="--fps"):
        read_clip(tmp_path / "a")
    with pytest.raises(InputError, match="18 and 25 keypoints"):
        read_clip(tmp_path / "a", fps=30)
    with pytest.raises(InputError, match="Give the folder"):
        read_clip(next((tmp_path / "a").iterdir()), fps=30)
    (tmp_path / "a" / "other_1_keypoints.json").write_text('{"people": []}')
    with pytest.raises(InputError, match="mixes the frames"):
        read_clip(tmp_path / "a", fps=30)
    write_openpose(tmp_path / "b", [[], []])
    with pytest.raises(NoPersonError):
        read_clip(tmp_path / "b", fps=30)


def test_openpose_folders_train_like_any_clips(tmp_path):
    for action in ("kick", "wave"):
        for take in range(4):
            people = body25(mannequin.perform(action, take))[:, None]
            write_openpose(tmp_path / ("moves/" * (take > 0) + action) / str(take), people)
    moves = datasets.load(tmp_path / "moves")
    model = Recognizer(pose=PoseSettings(fps=15)).fit(moves.clips, moves.labels)
    assert model.predict([tmp_path / "kick/0", tmp_path / "wave/0"]).tolist() == ["kick", "wave"]
