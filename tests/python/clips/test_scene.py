import pickle

import numpy as np
import pytest

import anyview
from anyview import Clip, InputError, Scene, mannequin

SCENE = mannequin.interact("push", 1).scene()
FIRST, SECOND = SCENE.people


def same(a, b):
    pairs = zip(a.people, b.people, strict=True)
    return all(np.array_equal(x.joints, y.joints, equal_nan=True) for x, y in pairs)


def test_people_are_put_on_one_clock_and_in_one_layout():
    scene = Scene([FIRST[:20], SECOND[10:].to_layout("kinect25")])
    assert scene.layout == scene.people[1].layout == "kinect20"
    np.testing.assert_allclose(scene.times, SCENE.times, atol=1e-6)
    missing = [np.isnan(it.joints).all(axis=(1, 2)) for it in scene.people]
    assert np.flatnonzero(~(missing[0] | missing[1])).tolist() == list(range(10, 20))


def test_it_is_cut_like_a_clip():
    assert same(SCENE.between(0.2, 1), SCENE[3:16])
    assert same(pickle.loads(pickle.dumps(SCENE)), SCENE)
    assert np.array([SCENE, SCENE], dtype=object).shape == (2,)


@pytest.mark.parametrize(
    ("people", "message"),
    [
        ([FIRST], "two or more"),
        (FIRST, "two or more"),
        ([FIRST, SECOND.joints], "two or more"),
        ([FIRST, Clip(SECOND.joints[..., :2], "kinect20", 15, up="y")], "one space"),
        ([FIRST, Clip(SECOND.joints, "kinect20", 15, up="z")], "one space"),
    ],
)
def test_bad_scenes_are_refused(people, message):
    with pytest.raises(InputError, match=message):
        Scene(people)


def test_estimated_poses_must_be_placed_first():
    centred = [Clip(it.joints - it.joints[:, :1], it.layout, 15) for it in SCENE.people]
    with pytest.raises(InputError, match="estimate_scene"):
        Scene(centred)


def test_a_file_holds_a_scene(tmp_path):
    rated = Clip(SECOND.joints, "kinect20", 15, confidence=np.full((len(SCENE), 20), 0.5), up="y")
    anyview.write_clip(Scene([FIRST, rated]), tmp_path / "two.npz")
    for read in (anyview.read_clip, anyview.read_scene):
        scene = read(tmp_path / "two.npz")
        assert same(scene, SCENE)
        assert [it.confidence.mean() for it in scene.people] == [1, 0.5]
        assert scene.up == "y"
    with pytest.raises(InputError, match="npz"):
        anyview.write_clip(SCENE, tmp_path / "two.csv")
    anyview.write_clip(FIRST, tmp_path / "one.npz")
    with pytest.raises(InputError, match="one person"):
        anyview.read_scene(tmp_path / "one.npz")
