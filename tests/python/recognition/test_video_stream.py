from dataclasses import dataclass

import numpy as np
import pytest

import anyview
from anyview import InputError, Recognizer, mannequin
from anyview.cli.drawing import Figure, draw
from anyview.layouts import get_layout
from anyview.pose import Detection, Estimator, Pose, PoseSettings, Region
from anyview.pose.networks import networks
from anyview.video import read_frames

LAYOUT = get_layout("blazepose33")


def events_of(updates):
    return [(it.person, event.kind, event.label) for it in updates for event in it.update.events]


def test_two_people_side_by_side_get_their_own_labels(studio):
    video = anyview.load(studio / "moves.anyview").video_stream()
    left = mannequin.perform(["wave", "background"], 5, pause=1).frames(heading=15)
    right = mannequin.perform(["squat", "background"], 6, pause=1).frames(heading=-25)
    started = {}
    for index, halves in enumerate(zip(left, right, strict=False)):
        for _, update, pose in video.push(np.hstack(halves), index / 15):
            for event in update.events:
                side = "left" if pose.pixels[:, 0].mean() < 320 else "right"
                started.setdefault(side, set()).add(event.label)
    assert started == {"left": {"wave"}, "right": {"squat"}}


def test_an_empty_room_and_a_clock_that_goes_back(studio):
    video = anyview.load(studio / "moves.anyview").video_stream()
    room = np.full((120, 160, 3), 200, np.uint8)
    assert video.push(room, 1.0) == []
    with pytest.raises(InputError, match="later than the last"):
        video.push(room, 0.5)
    assert video.push(room, 1.1) == video.finish() == []


@dataclass
class Stage(Estimator):
    """Sees whichever skeleton it was last shown, in a video stream of its own."""

    layout, smooth, region = LAYOUT, False, Region(20, 20, 40)

    def __post_init__(self):
        clips, labels = mannequin.labelled_clips(6, ["squat", "wave", "kick"], layout=LAYOUT)
        self.video = Recognizer(pose=PoseSettings(estimator=self)).fit(clips, labels).video_stream()

    def push(self, joints, seconds):
        self.joints = joints
        return self.video.push(np.full((40, 40, 3), 0 if joints is None else 200, "u1"), seconds)

    def detect(self, frame, view, runtime):
        return [] if self.joints is None else [Detection(self.region, 1)]

    def estimate(self, frame, regions, runtime):
        there = self.joints is not None
        joints = self.joints if there else np.zeros((33, 3))
        return [Pose(joints, np.ones(33), 20 + 10 * joints[:, :2], self.region, there)] * len(
            regions
        )


@pytest.mark.parametrize("leaves", [True, False])
def test_an_action_ends_when_its_person_leaves_or_the_video_does(leaves):
    puppets = Stage()
    frames = enumerate(mannequin.perform(["wave"] * 3, 8).clip(LAYOUT).joints)
    updates = []
    while not events_of(updates):
        index, joints = next(frames)
        updates = puppets.push(joints, index / 15)
    assert events_of(updates) == [(0, "start", "wave")]
    (repeated,) = puppets.push(None, index / 15)
    assert (repeated.update.label, repeated.update.events) == ("wave", ())
    if leaves:
        later = [puppets.push(None, (index + step) / 15) for step in range(1, 40)]
        assert later[0][0].pose is None
        assert later[-1] == puppets.video.finish() == []
        updates = [update for each in later for update in each]
    else:
        updates = puppets.video.finish()
    assert events_of(updates) == [(0, "end", "wave")]


def test_people_appear_and_are_lost_apart_from_their_actions():
    puppets = Stage()
    joints = mannequin.perform("background").clip(LAYOUT).joints[0]
    news = []
    for index in range(100):
        there = 5 <= index <= 10 or 20 <= index <= 30 or index >= 90
        for _ in range(2):  # A repeated frame brings no news.
            for each in puppets.push(joints if there else None, index / 10):
                person, update, _ = each
                assert not update.events
                news += [(person, *each.presence)] if each.presence else []
    assert news == [(0, "appeared", 0.5, 0.5), (0, "lost", 3, 5.1), (0, "appeared", 9, 9)]
    assert [each.presence for each in puppets.video.finish()] == [None]


def test_a_video_of_one_frame_a_second_is_followed_for_as_long_as_it_lasts(studio):
    frames = list(mannequin.perform("background", 5).frames())[:1] * 20
    stream = anyview.load(studio / "moves.anyview").video_stream()
    for receiver in (stream, anyview.VideoCounter()):
        *_, last = map(receiver.push, frames, range(20))
        assert [it.person for it in last if it.pose] == [0]


def test_finish_lets_the_clock_restart_and_extra_frames_are_skipped(studio):
    video = anyview.load(studio / "moves.anyview").video_stream()
    images = list(mannequin.perform("wave", 5, pause=1, fps=30).frames(heading=15))
    runs = []
    for step in (1, 2):
        updates = [it for k in range(0, len(images), step) for it in video.push(images[k], k / 30)]
        updates += video.finish()
        runs.append([(it.person, *event[:5]) for it in updates for event in it.update.events])
    assert runs[0] == runs[1]
    assert [event[:3] for event in runs[0]] == [(0, "start", "wave"), (0, "end", "wave")]


def test_streams_share_the_networks(studio):
    image = next(mannequin.perform("wave").frames())
    loaded = []
    for _ in range(2):
        assert anyview.load(studio / "moves.anyview").video_stream().push(image, 0)
        loaded.append(
            networks._load_in_core.cache_info().misses + networks._load_session.cache_info().misses
        )
    assert loaded[0] == loaded[1]


def test_a_model_of_another_layout_takes_video(studio):
    clips, labels = mannequin.labelled_clips(
        6, ["jumping_jack", "squat", "wave"], layout="kinect20"
    )
    video = Recognizer().fit(clips, labels).video_stream()
    updates = [it for at in read_frames(studio / "long.mp4") for it in video.push(at, at.seconds)]
    ended = [label for _, kind, label in events_of(updates + video.finish()) if kind == "end"]
    assert ended == ["wave", "jumping_jack"]


def test_drawing_puts_bones_and_captions_where_the_person_is():
    picture = np.zeros((200, 400, 3), np.uint8)
    joints = mannequin.perform("background").clip(LAYOUT).joints[0]
    pixels = joints[:, :2] * (80, -80) + (100, 190)
    nobody = Figure(1, np.full((33, 2), np.nan), None)
    plain = draw(picture, [Figure(0, pixels, None), nobody], LAYOUT)
    captioned = draw(picture, [Figure(0, pixels, None, "détente\n0.9")], LAYOUT)
    column, row = pixels[[23, 25]][-1].round().astype(int)
    assert plain[row, column].any()
    assert not plain[:, 200:].any()
    assert captioned.any(axis=2).sum() > plain.any(axis=2).sum() + 300
    assert not picture.any()
