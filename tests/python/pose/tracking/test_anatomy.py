"""The real network on drawn animals and things, and on people who might be taken for them."""

from dataclasses import dataclass, replace

import numpy as np
import pytest

from anyview import NoPersonError, mannequin
from anyview.mannequin import performance
from anyview.mannequin.person import draw_person
from anyview.pose import BlazePose, LiveTracker, estimate_pose, track_people
from pose import things
from video.encoding import encode


@dataclass(frozen=True)
class Credulous(BlazePose):
    name = "credulous"

    def estimate(self, frame, regions, runtime):
        return [pose._replace(misfit=None) for pose in super().estimate(frame, regions, runtime)]


@dataclass(frozen=True)
class InFeet(BlazePose):
    name = "in feet"

    def estimate(self, frame, regions, runtime):
        poses = super().estimate(frame, regions, runtime)
        return [pose._replace(joints=pose.joints / 0.3048) for pose in poses]


def identities(images, estimator=None):
    tracker = LiveTracker("cpu", estimator)
    for index, image in enumerate(images):
        yield [person.identity for person in tracker.push(image, index / things.FPS)]


@pytest.mark.parametrize(
    "draw",
    [things.dog, lambda: things.dog(things.COATS[1], 180), lambda: things.bags(6)],
    ids=["dog", "dark dog", "bags"],
)
def test_animals_and_things_are_nobody(tmp_path, draw):
    images = list(draw())
    assert any(identities(images, Credulous()))
    assert not any(identities(images))
    with pytest.raises(NoPersonError):
        estimate_pose(encode(tmp_path / "a.mp4", images, fps=things.FPS))


def test_bags_beside_a_person_are_not_the_main_person(tmp_path):
    squats = mannequin.perform("squat", 1).frames(size=(200, 300))
    images = [np.hstack(pair) for pair in zip(squats, things.bags(6), strict=False)]
    path = encode(tmp_path / "a.mp4", images, fps=things.FPS)
    assert len(track_people(path, estimator=Credulous())) == 2
    for main_only in (False, True):
        (person,) = track_people(path, main_only=main_only)
        assert (person.pixels[:, 23:25, 0] < 200).all()


def toddler(seed):
    adult = draw_person(seed)
    limbs = ("upper_arm", "forearm", "thigh", "shin")
    bones = {name: it * (0.42 if name in limbs else 0.62) for name, it in adult.bones.items()}
    return replace(adult, size=0.9, girth=0.75, bones=bones)


@pytest.mark.parametrize("kind", ["toddler", "small", "lying", "cut off", "in other units"])
def test_people_are_found_from_the_start(monkeypatch, kind):
    if kind == "toddler":
        monkeypatch.setattr(performance, "draw_person", toddler)
    size = (96, 72) if kind == "small" else (320, 320)
    images = list(mannequin.perform("wave", pace=3).frames(size=size, heading=20))
    change = {"lying": np.rot90, "cut off": lambda image: image[:160]}.get(kind, np.asarray)
    seen = identities(map(change, images), InFeet() if kind == "in other units" else None)
    assert list(seen) == [[0]] * len(images)
