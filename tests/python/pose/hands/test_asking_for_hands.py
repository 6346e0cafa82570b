import numpy as np
import pytest
from numpy.testing import assert_array_equal

from anyview import estimate_pose
from anyview._support.errors import SetupError
from anyview.cli.drawing import Figure, draw
from anyview.clips.files import read_clip
from anyview.layouts import get_layout
from anyview.pose import LiveTracker, PoseSettings, Runtime, estimate_many, estimate_people
from anyview.pose.networks.weights import HAND, PALM
from anyview.recognition.video_counter import VideoCounter
from cli.commands import invoke
from pose.hands.glove_puppets import Figure as Puppet
from pose.hands.glove_puppets import Glove, Stage
from pose.puppets import Puppeteer


def test_every_way_to_ask_gives_the_same_body_with_hands(video, tmp_path):
    body, whole = (estimate_pose(video, 4, hands=it) for it in (False, True))
    assert whole.layout == "blazepose75"
    assert_array_equal(whole.joints[:, :33], body.joints)
    assert whole.pose_source == body.pose_source | {"hands": True}
    assert PoseSettings().matching(whole.pose_source).hands

    invoke("pose", video, "--hands", "--max-fps", 4, "-o", tmp_path / "out.npz")
    (many,), (everybody,) = (
        estimate_many([video], 4, hands=True),
        estimate_people(video, 4, hands=True),
    )
    for other in (many, everybody, read_clip(tmp_path / "out.npz")):
        assert_array_equal(other.joints, whole.joints)
    assert LiveTracker(hands=True).layout == VideoCounter(hands=True).layout == whole.layout


def test_no_hand_network_is_loaded_unasked(video, monkeypatch):
    loaded, load = [], Runtime._load
    monkeypatch.setattr(Runtime, "_load", lambda *it: loaded.append(it[1]) or load(*it))
    estimate_pose(video, 2), VideoCounter()
    assert loaded and HAND not in loaded and PALM not in loaded


def test_hands_need_blazeposes_joints(video):
    with pytest.raises(SetupError, match="blazepose33, and not h36m17"):
        estimate_pose(video, estimator=Puppeteer(), hands=True)
    with pytest.raises(SetupError, match="blazepose33, and not h36m17"):
        LiveTracker(estimator=Puppeteer(), hands=True)


@pytest.mark.parametrize("cast", [(), (Puppet(),)], ids=["alone", "on a body"])
def test_fingers_are_drawn(cast):
    glove = Glove(170, 110, 0, pixels_a_metre=300)
    (person,) = Stage(lambda t: (glove, *cast)).live(0.2)
    figure = Figure(0, person.pixels[-1], person.confidence[-1])
    picture = draw(np.zeros((256, 256, 3), np.uint8), [figure], get_layout("blazepose75"))
    assert all(picture[y - 1 : y + 2, x - 1 : x + 2].any() for x, y in glove.pixels.astype(int))


@pytest.mark.parametrize(
    ("name", "left", "right"),
    [("accident/01", 0, 14), ("shirt/07", 15, 16), ("tall/09", 17, 17)],
)
def test_a_signers_hands_are_found_on_their_sides(data_dir, name, left, right):
    """MediaPipe finds each hand in about so many frames."""
    clip = estimate_pose(data_dir / "signs" / f"{name}.mp4", hands=True)
    found = (clip.confidence[:, [33, 54]] > 0).sum(axis=0)
    assert (found >= (left, right)).all() and (left or not found[0])
