"""Photos of the mannequin at the peak of an action stand for photos of a pose."""

import json
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

import anyview
from anyview import mannequin
from anyview.video import read_frames
from cli.commands import invoke, output_of

POSES = {"star": "jumping_jack", "crouch": "squat", "kick": "kick"}


def posing(pose, person, hold=None):
    """The one frame at the peak, or with `hold` frames of it between the way in and out."""
    take = mannequin.perform(POSES[pose], person)
    joints = take.clip().joints
    peak = np.square(joints - joints[0]).sum(axis=(1, 2)).argmax()
    way = [0] * 15 + list(range(peak))
    rows = [*way, *[peak] * hold, *reversed(way)] if hold else [peak]
    return replace(take, points={name: it[rows] for name, it in take.points.items()})


def photo(pose, person, heading):
    return Image.fromarray(next(posing(pose, person).frames(heading=heading)))


@pytest.fixture(scope="module")
def _album(tmp_path_factory):
    folder = tmp_path_factory.mktemp("album")
    for pose in POSES:
        (folder / "poses" / pose).mkdir(parents=True)
        for person in range(5):
            photo(pose, person, 20 * person - 40).save(folder / f"poses/{pose}/IMG_000{person}.JPG")
        photo(pose, 7, 30).save(folder / f"{pose}.png")
    Image.new("RGB", (320, 240), "tan").save(folder / "wall.jpg")
    invoke("train", folder / "poses", "-o", folder / "poses.anyview")
    return folder


@pytest.fixture(autouse=True)
def _in_album(_album, monkeypatch):
    monkeypatch.chdir(_album)


def test_predict_labels_photos():
    files = [f"{pose}.png" for pose in POSES]
    rows = json.loads(output_of("predict", "poses.anyview", *files, "wall.jpg", "--json"))
    assert [row["label"] for row in rows] == [*POSES, None]
    assert rows[-1]["status"] == "nobody"


def test_fit_takes_photos():
    poses = anyview.datasets.folder("poses")
    model = anyview.Recognizer().fit(poses.clips, poses.labels)
    assert model.predict([f"{pose}.png" for pose in POSES]).tolist() == list(POSES)
    assert model.recognize("star.png").label == "star"


def test_a_list_of_photos_leaves_out_that_of_nobody(_album):
    rows = [f"poses/{pose}/IMG_000{n}.JPG,{pose}" for pose in POSES for n in range(3)]
    (_album / "list.csv").write_text("\n".join(["path,label", *rows, "wall.jpg,star"]))
    told = json.loads(invoke("train", "list.csv", "-o", "list.anyview", "--json", status=3).stdout)
    assert told["clips"] == dict.fromkeys(POSES, 3)
    assert told["left_out"][0]["cause"].endswith("wall.jpg: nobody was found in this photo")


def test_a_pose_from_photos_is_found_in_a_video():
    take = posing("star", 7, hold=45)
    take.write_video("held.mp4", heading=20)
    (found,) = anyview.load("poses.anyview").segment("held.mp4")
    middle = take.clip().duration / 2
    assert found.label == "star"
    assert (found.start, found.end) == pytest.approx((middle - 1.5, middle + 1.5), abs=0.5)


def test_pose_writes_one_frame():
    invoke("pose", "star.png", "-o", "star.npz", "-o", "star.mp4", "--fps", 240)
    clip = anyview.read_clip("star.npz")
    assert len(clip) == len(list(read_frames("star.mp4"))) == 1
    np.testing.assert_array_equal(clip.joints, anyview.estimate_pose("star.png").joints)
    assert "nobody was found in this photo" in invoke("pose", "wall.jpg", status=1).stderr


def test_somebody_far_away_is_found():
    field = Image.new("RGB", (1600, 1600), "grey")
    field.paste(photo("star", 7, 0), (150, 1100))
    field.save("far.png")
    far, near = (anyview.estimate_pose(name).angles() for name in ("far.png", "star.png"))
    assert far["left_shoulder"] == pytest.approx(near["left_shoulder"], abs=20)


def test_a_photo_is_explained_without_moments(_album, tmp_path):
    words = "explain", _album / "poses.anyview", _album / "star.png", "--json"
    why = json.loads(output_of(*words, "-o", tmp_path / "why.svg"))
    assert (why["cause"], why["label"], why["moments"]) == ("recognised", "star", [])
    assert next(iter(why["parts"])).endswith("arm")
    assert (tmp_path / "why.svg").read_text().count("<image ") == 1
