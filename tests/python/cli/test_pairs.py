"""Videos of two people, through the real pose network."""

import json

import numpy as np
import pytest

import anyview
from anyview import mannequin
from anyview.mannequin import INTERACTIONS
from cli.commands import output_of

# The mannequin's camera, for a picture of 480 by 320.
FIELD_OF_VIEW = 41


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pairs")
    for action in INTERACTIONS:
        (folder / "data" / action).mkdir(parents=True)
        for seed in range(4):
            path = folder / "data" / action / f"{seed}.mp4"
            mannequin.interact(action, seed).write_video(path, heading=(-30, 10)[seed % 2])
    output_of("train", folder / "data", "--pairs", "-o", folder / "pairs.anyview")
    return folder / "pairs.anyview"


def test_people_are_placed_by_their_pixels_and_size(tmp_path):
    take = mannequin.interact("handshake", 2)
    take.write_video(tmp_path / "two.mp4", heading=20)
    scene = anyview.pose.estimate_scene(tmp_path / "two.mp4", field_of_view=FIELD_OF_VIEW)
    found = sorted(
        np.nanmean(it.to_layout("kinect20").joints[:, 0], 0).tolist() for it in scene.people
    )
    true = np.array([it.joints[:, 0].mean(axis=0) for it in take.scene(heading=20).people])
    errors = np.abs(found - (true - (0, 1.08, 5)))
    assert (errors < (0.15, 0.15, 0.75)).all()
    with pytest.raises(anyview.InputError, match="field of view"):
        anyview.pose.estimate_scene(tmp_path / "two.mp4", field_of_view=0)


def test_the_model_remembers_and_serves_a_third_angle(model, tmp_path):
    for action in INTERACTIONS:
        mannequin.interact(action, 10).write_video(tmp_path / f"{action}.mp4", heading=30)
    rows = json.loads(output_of("predict", model, *sorted(tmp_path.glob("*.mp4")), "--json"))
    assert [row["label"] for row in rows] == list(INTERACTIONS)
    assert anyview.load(model).pose_source_["field_of_view"] == 60


def test_among_four_the_pair_is_named_and_no_other(model, tmp_path):
    video, actions = tmp_path / "four.mp4", ["handshake", "push"]
    take = mannequin.interact(actions, 11, pause=1.2, bystanders=2)
    take.write_video(video, size=(720, 320))

    def middle_two(columns):
        assert len(columns) == 4
        return sorted(sorted(columns, key=columns.get)[1:3])

    people = anyview.pose.track_people(video)
    pair = middle_two({at: np.nanmean(it.pixels[..., 0]) for at, it in enumerate(people)})
    rows = json.loads(output_of("predict", model, video, "--segments", "--json"))
    assert [[it["label"], it["person"], it["partner"]] for it in rows] == [
        [it, *pair] for it in actions
    ]
    assert "{}+{}".format(*pair) in output_of("predict", model, video, "--count")

    tracker, columns = anyview.pose.LiveTracker(), {}
    for frame in list(anyview.video.read_frames(video))[:25]:
        columns |= {it.identity: it.pixels[:, 0].mean() for it in tracker.push(frame)}
    lines = map(
        json.loads, output_of("watch", model, video, "-o", tmp_path / "seen.mp4").splitlines()
    )
    ends = [[it["label"], it["person"], it["partner"]] for it in lines if it["event"] == "end"]
    assert ends == [[it, *middle_two(columns)] for it in actions]
