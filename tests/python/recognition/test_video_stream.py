import tracemalloc

import numpy as np
import pytest

import anyview
from anyview import InputError, Recognizer, mannequin
from anyview.cli.drawing import Figure, draw
from anyview.layouts import get_layout
from anyview.pose import Person
from anyview.pose.networks import networks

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


class Puppeteer:
    """Stands in for the tracker. Its "image" maps identities to skeletons."""

    layout, device = LAYOUT, "cpu"

    def __init__(self, *_, **__):
        pass

    def reset(self):
        pass

    def push(self, image, seconds):
        self.seconds = seconds
        trust = np.ones(33, np.float32)
        return [Person(who, joints, trust, joints[:, :2]) for who, joints in image.items()]


@pytest.fixture
def puppets(monkeypatch):
    monkeypatch.setattr(anyview.pose, "LiveTracker", Puppeteer)
    clips, labels = mannequin.labelled_clips(6, ["squat", "wave", "kick"], layout=LAYOUT)
    return Recognizer().fit(clips, labels).video_stream()


@pytest.mark.parametrize("leaves", [True, False])
def test_an_action_ends_when_its_person_leaves_or_the_video_does(leaves, puppets):
    frames = enumerate(mannequin.perform(["wave"] * 3, 8).clip(LAYOUT).joints)
    updates = []
    while not events_of(updates):
        index, joints = next(frames)
        updates = puppets.push({7: joints}, index / 15)
    assert events_of(updates) == [(7, "start", "wave")]
    (repeated,) = puppets.push({}, index / 15)
    assert (repeated.update.label, repeated.update.events) == ("wave", ())
    if leaves:
        later = [puppets.push({}, (index + step) / 15) for step in range(1, 40)]
        assert later[0][0].pose is None
        assert later[-1] == puppets.finish() == []
        updates = [update for each in later for update in each]
    else:
        updates = puppets.finish()
    assert events_of(updates) == [(7, "end", "wave")]


def test_people_appear_and_are_lost_apart_from_their_actions(puppets):
    joints = mannequin.perform("background").clip(LAYOUT).joints[0]
    news = []
    for index in range(100):
        there = 5 <= index <= 10 or 20 <= index <= 30 or index >= 90
        for _ in range(2):  # A repeated frame brings no news.
            for each in puppets.push({3: joints} if there else {}, index / 10):
                person, update, _ = each
                assert not update.events
                news += [(person, *each.presence)] if each.presence else []
    assert news == [(3, "appeared", 0.5, 0.5), (3, "lost", 3, 5.1), (3, "appeared", 9, 9)]
    assert [each.presence for each in puppets.finish()] == [None]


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
        loaded.append(networks._load.cache_info().misses)
    assert loaded[0] == loaded[1]


def test_a_procession_of_people_leaves_memory_flat(puppets):
    joints = mannequin.perform("background").clip(LAYOUT).joints[0]

    def memory_after(people):
        for person in people:
            assert len(puppets.push({person: joints}, float(person))) <= 4
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        assert -memory_after(range(50)) + memory_after(range(50, 1000)) < 10_000
    finally:
        tracemalloc.stop()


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
