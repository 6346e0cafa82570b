"""Detectors' keypoints in each kind of file, and the main person among several."""

import csv
import json
import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose

from anyview import InputError, NoPersonError, mannequin, read_clip
from anyview.layouts.layout import both_sides
from cli.commands import invoke, output_of
from clips.files.captures import coco_results, write_openpose

LIMBS = both_sides("shoulder", "elbow", "wrist", "hip", "knee", "ankle")
COCO = mannequin.perform("wave").clip("coco17").layout.names
# For each keypoint, the two of COCO's that it lies between.
NECK, HIPS, FEET = (5, 6), (11, 12), [15, 15, 15, 16, 16, 16]
ORDERS = {
    "COCO": range(17),
    "OpenPose's 18": [0, NECK, 6, 8, 10, 5, 7, 9, 12, 14, 16, 11, 13, 15, 2, 1, 4, 3],
    "BODY_25": [0, NECK, 6, 8, 10, 5, 7, 9, HIPS, 12, 14, 16, 11, 13, 15, 2, 1, 4, 3, *FEET],
    "BODY_25B": [*range(17), (0, 5), (3, 4), *FEET],
    "Halpe's 136": [*range(17), 0, NECK, HIPS, *[15, 16] * 3, *[0] * 110],
}


def pixels(action="wave", person=0, heading=0):
    joints = mannequin.perform(action, person, fps=30).clip("coco17", heading=heading).joints
    return np.insert(joints[..., :2] * (300, -300) + (640, 600), 2, 0.75, axis=2).astype(float)


def in_order(points, order):
    return np.stack([points[:, np.ravel(it)].mean(axis=1) for it in ORDERS[order]], axis=1)


def to_folder(folder, frames):
    write_openpose(folder / "take", [list(people.values()) for people in frames])
    return folder / "take"


def to_json(folder, frames, **options):
    (folder / "take.json").write_text(json.dumps(coco_results(frames, **options)))
    return folder / "take.json"


def to_tracked_json(folder, frames):
    return to_json(folder, frames, tracked=True)


def to_table(folder, rows):
    with (folder / "take.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    return folder / "take.csv"


def to_csv(folder, frames):
    rows = [[k, who, *it.ravel()] for k, people in enumerate(frames) for who, it in people.items()]
    headings = [f"{part}{j}" for j in range(len(rows[0]) // 3) for part in ("x", "y", "conf")]
    return to_table(folder, [["frame", "person", *headings], *rows])


def to_long_csv(folder, frames):
    rows = [
        [k, who, j, *point]
        for k, people in enumerate(frames)
        for who, body in people.items()
        for j, point in enumerate(body)
    ]
    return to_table(folder, [["frame", "person", "keypoint", "x", "y", "conf"], *rows])


def to_npy(folder, frames):
    np.save(folder / "take.npy", [people[0] for people in frames])
    return folder / "take.npy"


def alone(points):
    return [{0: body} for body in points]


def assert_shows(clip, points, frames=None, names=LIMBS):
    """That it has those of the COCO `points` in these frames, and nobody in any other."""
    frames = np.arange(len(points)) if frames is None else np.array(frames)
    limbs = clip.joints[:, [clip.layout.names.index(name) for name in names]]
    seen = np.isfinite(limbs).any(axis=(1, 2))
    assert_allclose(clip.times[seen] * 30, frames, atol=1e-6)
    assert_allclose(limbs[seen], points[frames][:, list(map(COCO.index, names)), :2], atol=1e-3)


WAVE = pixels()
IDLE = WAVE[0] + (400, 0, 0) + np.random.default_rng(0).normal(0, (1, 1, 0), WAVE.shape)
OF_SEVERAL = [to_folder, to_json, to_tracked_json, to_csv, to_long_csv]


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("write", [to_folder, to_json, to_csv, to_long_csv, to_npy])
def test_each_order_in_each_kind_of_file(order, write, tmp_path):
    clip = read_clip(write(tmp_path, alone(in_order(WAVE[:20], order))), fps=30)
    assert_shows(clip, WAVE[:20])
    assert (clip.up, clip.confidence.max()) == ("-y", 0.75)


UNSEEN = {
    "legs": {
        "BODY_25": [*range(8, 15), *range(19, 25)],
        "BODY_25B": [*range(11, 17), *range(19, 25)],
    },
    "face": {"BODY_25": [0, 15, 16], "BODY_25B": [0, 1, 2]},
    "head": {"BODY_25": [0, 15, 16, 17, 18], "BODY_25B": [0, 1, 2, 3, 4, 18]},
}


@pytest.mark.parametrize("order", ["BODY_25", "BODY_25B"])
@pytest.mark.parametrize("unseen", UNSEEN)
@pytest.mark.parametrize("heading", [0, 90, 180])
def test_the_two_orders_of_25_are_told_apart_on_part_of_a_body(order, unseen, heading, tmp_path):
    points = pixels(heading=heading)[::8]
    given = in_order(points, order)
    given[:, UNSEEN[unseen][order]] = 0
    clip = read_clip(to_folder(tmp_path, alone(given)), fps=30)
    assert_shows(clip, points, names=both_sides("shoulder", "elbow", "wrist"))


@pytest.mark.parametrize("write", OF_SEVERAL)
@pytest.mark.parametrize("bystander", [[3], range(4 * len(WAVE))], ids=["a glimpse", "always"])
def test_who_leaves_and_comes_back_keeps_all_their_frames(write, bystander, tmp_path):
    count = len(WAVE)
    actor = np.concatenate([WAVE] * 3 + [WAVE + np.array([-500, 0, 0])])
    there = [*range(count // 2), *range(3 * count, 3 * count + count // 2)]
    frames = [{} for _ in actor]
    for k in bystander:
        frames[k][9] = IDLE[k % count]
    for k in there:
        frames[k][k // count] = actor[k]
    assert_shows(read_clip(write(tmp_path, frames), fps=30), actor, there)


@pytest.mark.parametrize("write", OF_SEVERAL)
def test_a_person_who_is_given_twice_as_their_number_changes_stays_one(write, tmp_path):
    frames = [{int(k > 30): body} for k, body in enumerate(WAVE)]
    frames[30][1] = (WAVE[30] + WAVE[31]) / 2
    clip = read_clip(write(tmp_path, frames), fps=30)
    assert np.isfinite(clip.joints).all() and len(clip) == len(WAVE)


@pytest.mark.parametrize("write", OF_SEVERAL)
def test_somebody_who_passes_by_is_not_the_main_person(write, tmp_path):
    frames = alone(WAVE)
    for k, body in enumerate(pixels("kick")[20:30]):
        frames[k + 5][1] = body + np.array([400 + 80 * k, 0, 0])
    assert_shows(read_clip(write(tmp_path, frames), fps=30), WAVE)


def test_rows_that_stand_for_an_absent_person_do_not_part_the_main_one(tmp_path):
    frames = [{0: 0 * body, 1: 0 * body} | {int(k > 30): body} for k, body in enumerate(WAVE)]
    assert_shows(read_clip(to_csv(tmp_path, frames), fps=30), WAVE)


def test_tables_of_several_people_that_cannot_be_sorted_out(tmp_path):
    path = to_csv(tmp_path, [{0: a, 1: b} for a, b in zip(WAVE, IDLE, strict=True)])
    header, *rows = csv.reader(path.read_text().splitlines())
    for cause, table in {
        "needs a column 'frame'": [row[1:] for row in [header, *rows]],
        "out of order": [header, *rows[::-1]],
        "more than 100 people": [header, *([0, who, *rows[0][2:]] for who in range(101))],
    }.items():
        with pytest.raises(InputError, match=cause):
            read_clip(to_table(tmp_path, table), fps=30)


def test_openposes_folder_of_several_views(tmp_path):
    joints = mannequin.perform("wave", fps=30).clip("coco17").joints[:12]
    in_space = np.insert(in_order(joints, "BODY_25"), 3, 1, axis=2)
    for k, body in enumerate(in_space):
        for view in ("", "_1", "_2"):
            person = {
                "pose_keypoints_2d": in_order(WAVE, "BODY_25")[k].ravel().tolist(),
                "pose_keypoints_3d": [] if k == 4 else body.ravel().tolist(),
            }
            text = json.dumps({"people": [person]})
            (tmp_path / f"take_{k:012}_keypoints{view}.json").write_text(text)
    clip, expected = read_clip(tmp_path, fps=30), joints[:, COCO.index("right_wrist")].copy()
    expected[4] = np.nan
    assert_allclose(clip.joints[:, clip.layout.names.index("right_wrist")], expected)


@pytest.mark.parametrize("picture", [None, "{}.jpg", "take2/frame_{:05}.png", "{}_color.png"])
def test_cocos_results_in_any_order_and_with_gaps(picture, tmp_path):
    frames = alone(WAVE * (1, 1, 5))
    frames[7] = {}
    (path := tmp_path / "a.json").write_text(json.dumps(coco_results(frames, picture)[::-1]))
    clip = read_clip(path, fps=30)
    assert_shows(clip, WAVE, np.delete(np.arange(len(WAVE)), 7))
    assert clip.confidence.min() == 1


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"image_id": "beach.jpg"}, "holds no frame number"),
        ({"image_id": "other_3.jpg"}, "mixes the frames"),
        ({"keypoints": [1] * 50}, "middle of a keypoint"),
        ({"keypoints": [1] * 54}, "17 and 18 keypoints"),
        ({"keypoints": "none"}, "not a regular array"),
    ],
)
def test_bad_coco_results_are_explained(change, cause, tmp_path):
    first, second = coco_results(alone(WAVE[:2]))
    (tmp_path / "a.json").write_text(json.dumps([first, second | change]))
    with pytest.raises(InputError, match=f"a.json.*{cause}"):
        read_clip(tmp_path / "a.json", fps=30)


def test_coco_results_of_nobody(tmp_path):
    with pytest.raises(NoPersonError):
        read_clip(to_json(tmp_path, []), fps=30)


def test_shapes_of_a_bare_array(tmp_path):
    path, wave = tmp_path / "a.npy", mannequin.perform("wave")
    joints = wave.clip("blazepose33").joints
    scored = np.insert(joints, 3, 0.75, axis=2)
    for array in (joints, joints[None], joints[:, None], scored, scored.reshape(-1, 132)):
        np.save(path, array)
        assert_allclose(read_clip(path, fps=15).joints, joints)
    assert read_clip(path, fps=15).confidence.mean() == 0.75
    for layout in ("kinect20", "kinect25", "h36m17"):
        np.save(path, wave.clip(layout).joints)
        assert_allclose(read_clip(path, layout, 15).joints, wave.clip(layout).joints)
        with pytest.raises(InputError, match="does not name its layout"):
            read_clip(path, fps=15)


@pytest.mark.parametrize("layout", ["openni15", "kinect25"])
def test_a_sensors_joints_in_pixels_are_not_taken_for_openposes(layout, tmp_path):
    np.save(tmp_path / "a.npy", 300 * mannequin.perform("wave").clip(layout).joints[..., :2])
    with pytest.raises(InputError, match="does not name its layout"):
        read_clip(tmp_path / "a.npy", fps=15)


def test_bad_arrays_are_explained(tmp_path):
    path = tmp_path / "a.npy"
    for cause, array in {"its shape is": WAVE.T, "hold numbers": WAVE + 0j, "--fps": WAVE}.items():
        np.save(path, array)
        with pytest.raises(InputError, match=f"a.npy.*{cause}"):
            read_clip(path)
    path.write_bytes(path.read_bytes()[:-300])
    with pytest.raises(InputError, match=r"a\.npy is damaged"):
        read_clip(path, fps=30)


def test_pickles_are_refused_with_the_way_to_convert_them(tmp_path):
    (tmp_path / "a.pkl").write_bytes(pickle.dumps(WAVE))
    np.save(tmp_path / "a.npy", {"keypoints": WAVE})
    np.savez(tmp_path / "a.npz", joints={"keypoints": WAVE})
    for path in tmp_path.iterdir():
        with pytest.raises(InputError, match=r"never loaded.*numpy\.save"):
            read_clip(path, fps=30)
        assert "numpy.save" in invoke("pose", path, "--fps", 30, status=1).output


def test_the_commands_take_arrays_and_coco_results(tmp_path):
    for action in ("kick", "wave"):
        for take, write in enumerate([to_npy, to_json] * 2):
            (folder := tmp_path / "moves" / action / str(take)).mkdir(parents=True)
            write(folder, alone(pixels(action, take)))
    output_of("train", tmp_path / "moves", "-o", model := tmp_path / "a.anyview", "--fps", 30)
    for write, action in ((to_npy, "kick"), (to_json, "wave")):
        path = write(tmp_path, alone(pixels(action, 1)))
        assert f"{action} " in output_of("predict", model, path, "--fps", 30)
