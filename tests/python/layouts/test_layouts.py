import itertools

import numpy as np
import pytest
from numpy.testing import assert_allclose

import anyview
from anyview import Clip, InputError, Layout
from anyview.layouts import BODIES, BUILT_IN
from anyview.layouts.layout import TORSO
from samples import new_clip, trained, training_set

STAR = dict.fromkeys(TORSO, "hip_centre")
MAY_BE_LOST = ("nose", "ear", "eye", "inner", "outer", "mouth", "foot", "foot_index")


@pytest.mark.parametrize("layout", BODIES.values(), ids=str)
def test_built_in_layouts_have_their_number_of_joints_and_are_symmetric(layout):
    assert layout.name.endswith(str(len(layout.names)))
    mirror, parents = np.array(layout._body.mirror), np.array(layout._body.parents)
    assert (parents[mirror] == mirror[parents]).all()
    assert (mirror != np.arange(len(mirror))).sum() >= 12


def test_joint_orders():
    assert BODIES["kinect20"].names[3:9:5] == ("head", "right_shoulder")
    assert BODIES["openni15"].names[2:6] == ("torso", "left_shoulder", "left_elbow", "left_hand")
    assert BODIES["blazepose33"].names[11:24:12] == ("left_shoulder", "left_hip")
    assert BODIES["kinect25"].names[20] == "shoulder_centre"


@pytest.mark.parametrize(("source", "target"), list(itertools.permutations(BODIES, 2)))
def test_conversion_puts_joints_where_they_belong(source, target):
    converted, truth = new_clip(source).to_layout(target), new_clip(target)
    errors = np.linalg.norm(converted.joints - truth.joints, axis=2).mean(axis=0)
    lost = {name for name, error in zip(truth.layout.names, errors, strict=True) if np.isnan(error)}
    assert np.nanmax(errors) < 0.2
    assert not {name for name in lost if not name.endswith(MAY_BE_LOST)}


@pytest.mark.parametrize("source", BODIES)
@pytest.mark.parametrize("target", ["kinect20", "blazepose33"])
def test_converted_skeletons_meet_a_model_of_another_layout(source, target):
    clips, labels = training_set(source, seed=1, heading=60)
    assert trained("ksc", target).score([clip.to_layout(target) for clip in clips], labels) >= 0.9


def test_own_layout_survives_the_model_file(tmp_path):
    names = ["lh", "rh", "ls", "rs", "lw", "rw", "lk", "rk"]
    parents = dict(
        zip(
            names,
            ["hip_centre"] * 2 + ["shoulder_centre"] * 2 + names[2:4] + names[:2],
            strict=True,
        )
    )
    own = Layout("own", names, parents, zip(names[::2], names[1::2], strict=True), names[:4])
    clips, labels = training_set()
    clips = [Clip(c.joints[:, [12, 16, 4, 8, 6, 10, 13, 17]], own, times=c.times) for c in clips]
    anyview.Recognizer().fit(clips, labels).save(tmp_path / "own.anyview")
    model = anyview.load(tmp_path / "own.anyview")
    assert model.layout_ == own and model.score(clips, labels) == 1
    anyview.write_clip(clips[0], tmp_path / "take.csv")
    assert model.recognize(tmp_path / "take.csv").closest == labels[0]
    assert_allclose(clips[0].to_layout("kinect20").joints[:, 12], clips[0].joints[:, 0])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([*TORSO, "a", "a"], STAR), "distinct names"),
        ((TORSO[:3], dict.fromkeys(TORSO[:3], "hip_centre")), "starts at one of its joints"),
        (
            (TORSO[:3], dict.fromkeys(TORSO[:3], "hip_centre"), None, TORSO),
            "no joint 'right_shoulder'",
        ),
        ((["a", "b"], {}), "needs a tree"),
        (([*TORSO, "a", "b"], STAR | {"a": "b", "b": "a"}), "do not lead to hip_centre"),
        (([*TORSO, "a"], STAR | {"a": "nowhere"}), "do not lead to hip_centre"),
        ((TORSO, STAR | {"ghost": "left_hip"}), "ghost"),
        ((TORSO, [-1, 0, 0, 0]), "must map"),
        (([*TORSO, "\ud800"], STAR), "printable"),
        ((TORSO, STAR, [(0, 1)]), "by name"),
        (([*TORSO, *map(str, range(300))], STAR), "at most 256"),
    ],
)
def test_bad_layouts(arguments, message):
    with pytest.raises(InputError, match=message):
        Layout("own", *arguments)


def test_hands_are_in_the_order_of_mediapipe():
    hand, whole = BUILT_IN["hand21"].names, BUILT_IN["blazepose75"].names
    assert hand[:9:4] == ("wrist", "thumb_tip", "index_finger_tip")
    assert hand[17:] == ("pinky_mcp", "pinky_pip", "pinky_dip", "pinky_tip")
    assert whole[:33] == BUILT_IN["blazepose33"].names
    assert whole[33:] == tuple(f"{side}_hand_{it}" for side in ("left", "right") for it in hand)
