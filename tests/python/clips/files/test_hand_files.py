"""Other tools' skeleton files with hands."""

import json

import numpy as np
import pytest

from anyview import InputError, mannequin, read_clip, write_clip
from anyview.layouts import BUILT_IN
from samples import train

TAKE = mannequin.perform("point", 3)
WHOLE = TAKE.clip("blazepose75", heading=20)
PIXELS = 400 + WHOLE.joints[..., :2] * (200, -200)
BODY, HAND = BUILT_IN["blazepose33"].names, BUILT_IN["hand21"].names
COCO = [BODY.index(it) for it in BUILT_IN["coco17"].names]
BODY_25 = [
    0,
    11,
    12,
    14,
    16,
    11,
    13,
    15,
    23,
    24,
    26,
    28,
    23,
    25,
    27,
    5,
    2,
    8,
    7,
    31,
    31,
    29,
    32,
    32,
    30,
]
_OF_A_FINGER = ("1Knuckles", "2PIP", "3DIP", "4FingerTip")
NAMINGS = {
    "mediapipe": lambda side: [f"{side}_hand_{it.upper()}" for it in HAND],
    "numbered": lambda side: [f"{side}_hand_{k}" for k in range(21)],
    "from one": lambda side: [f"hand_{side}_{k + 1}" for k in range(21)],
    "coco": lambda side: [
        f"{side}_hand_root",
        *(
            f"{side}_{finger}{k}"
            for finger in ("thumb", "forefinger", "middle_finger", "ring_finger", "pinky_finger")
            for k in range(1, 5)
        ),
    ],
    "openpose": lambda side: [
        side[0].upper() + it
        for it in (
            *("WristBase", "Thumb1CMC", "Thumb2Knuckles", "Thumb3IP", "Thumb4FingerTip"),
            *(a + b for a in ("Index", "Middle", "Ring", "Pinky") for b in _OF_A_FINGER),
        )
    ],
}


def csv_of(folder, names, joints):
    header = ",".join(f"{name}_{axis}" for name in names for axis in "xyz")
    np.savetxt(
        folder / "a.csv", joints.reshape(len(joints), -1), "%.9g", ",", header=header, comments=""
    )
    return folder / "a.csv"


def scored(points, confidence=0.9):
    return np.insert(points, 2, confidence, axis=1).ravel().tolist()


def openpose_folder(folder, person):
    for k, frame in enumerate(PIXELS):
        (folder / f"a_{k:012}_keypoints.json").write_text(json.dumps({"people": [person(frame)]}))
    return folder


def with_hands(frame):
    return {
        "pose_keypoints_2d": scored(frame[BODY_25]),
        "hand_left_keypoints_2d": [0] * 63,
        "hand_right_keypoints_2d": scored(frame[54:]),
    }


@pytest.mark.parametrize("naming", NAMINGS)
@pytest.mark.parametrize(
    "body", [BODY, [f"pose_{k}" for k in range(33)]], ids=["named", "numbered"]
)
def test_a_body_with_hands_loads_with_them_unless_its_layout_is_asked_for(naming, body, tmp_path):
    path = csv_of(
        tmp_path, [*body, *NAMINGS[naming]("left"), *NAMINGS[naming]("right")], WHOLE.joints
    )
    for layout in (None, "blazepose75"):
        np.testing.assert_array_equal(read_clip(path, layout, 15).joints, WHOLE.joints)
    np.testing.assert_array_equal(read_clip(path, "blazepose33", 15).joints, WHOLE.joints[:, :33])


@pytest.mark.parametrize("names", [HAND, *(it("right") for it in NAMINGS.values())])
def test_one_hand_alone(names, tmp_path):
    clip = read_clip(csv_of(tmp_path, names, WHOLE.joints[:, 54:]), fps=15)
    assert clip.layout == "hand21"
    np.testing.assert_array_equal(clip.joints, WHOLE.joints[:, 54:])


def test_two_hands_without_a_body(tmp_path):
    names = [*NAMINGS["coco"]("left"), *NAMINGS["coco"]("right")]
    clip = read_clip(csv_of(tmp_path, names, WHOLE.joints[:, 33:]), fps=15)
    np.testing.assert_array_equal(clip.joints[:, 33:], WHOLE.joints[:, 33:])
    assert np.isnan(clip.joints[:, :33]).all()


@pytest.mark.parametrize("layout", ["hand21", "blazepose75"])
@pytest.mark.parametrize("suffix", [".csv", ".npz"])
def test_our_own_files(layout, suffix, tmp_path):
    write_clip(clip := TAKE.clip(layout), tmp_path / f"a{suffix}")
    read = read_clip(tmp_path / f"a{suffix}")
    assert read.layout == layout
    np.testing.assert_array_equal(read.joints, clip.joints)


@pytest.mark.parametrize("shape", [(-1, 75, 3), (-1, 225)])
def test_an_array_of_holistics_landmarks(shape, tmp_path):
    np.save(tmp_path / "a.npy", WHOLE.joints.reshape(shape))
    np.testing.assert_array_equal(read_clip(tmp_path / "a.npy", fps=15).joints, WHOLE.joints)


def test_cocos_whole_body(tmp_path):
    order = [*COCO, 31, 31, 29, 32, 32, 30, *[0] * 68, *range(33, 75)]
    results = [{"image_id": k, "keypoints": scored(it[order])} for k, it in enumerate(PIXELS)]
    (tmp_path / "a.json").write_text(json.dumps(results))
    kept = [*COCO, *range(33, 75)]
    clip = read_clip(tmp_path / "a.json", fps=15)
    np.testing.assert_allclose(clip.joints[:, kept], PIXELS[:, kept])
    np.testing.assert_allclose(read_clip(tmp_path / "a.json", "coco17", 15).joints, PIXELS[:, COCO])


@pytest.mark.parametrize("more", [{}, {"pose_keypoints_2d": []}], ids=["with a body", "without"])
def test_openposes_hands(more, tmp_path):
    clip = read_clip(openpose_folder(tmp_path, lambda it: with_hands(it) | more), fps=15)
    np.testing.assert_allclose(clip.joints[:, 54:], PIXELS[:, 54:])
    assert np.isnan(clip.joints[:, 33:54]).all()
    assert np.isnan(clip.joints[:, 15]).all() == bool(more)


def test_a_hand_of_the_wrong_size_is_refused(tmp_path):
    folder = openpose_folder(
        tmp_path, lambda it: with_hands(it) | {"hand_left_keypoints_2d": [1] * 6}
    )
    with pytest.raises(InputError, match="a hand must have 21"):
        read_clip(folder, fps=15)
    assert read_clip(folder, "coco17", 15).layout == "coco17"


def test_a_model_of_bodies_answers_alike_with_hands_and_without(tmp_path):
    def flat(action):
        clips = (mannequin.perform(action, it).clip("coco17") for it in range(3))
        return [type(it)(400 + it.joints[..., :2] * (200, -200), "coco17", 15) for it in clips]

    model, folder = (
        train({it: flat(it) for it in ("point", "bow")}),
        openpose_folder(tmp_path, with_hands),
    )
    clips = [read_clip(folder, layout, 15) for layout in (None, "coco17")]
    np.testing.assert_allclose(*model.decision_function(clips), atol=1e-4)
