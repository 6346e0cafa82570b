import tracemalloc

import numpy as np
import pytest

from anyview import InputError, NoPersonError
from anyview.pose import LiveTracker, estimate, estimate_pose, track_people
from anyview.pose.tracking import stretches
from pose.puppets import BLUE, CALLS, FPS, RED, Actor, Puppeteer
from video.damage import blank, film
from video.encoding import sound

LEFTWARD = ((0, 280), (4, 40))
RIGHTWARD = ((0, 40), (4, 280))


def run(tmp_path, *script, seconds=4, **options):
    estimator = Puppeteer(script)
    video = estimator.film(tmp_path / "scene.mp4", seconds)
    return track_people(video, cache=False, estimator=estimator, **options)


def assert_follows(person, actor, at_least=1.0):
    """Every skeleton is the actor's, give or take an overlap with somebody else."""
    seen = np.isfinite(person.pixels[:, 0, 0])
    truth = [actor.x(seconds) for seconds in person.clip.times[seen]]
    np.testing.assert_allclose(person.pixels[seen, 0, 0], truth, atol=25)
    assert seen.mean() >= at_least


def test_tracks_back_from_the_first_detection(tmp_path):
    actor = Actor(RIGHTWARD, detectable=(3, 3.5))
    (person,) = run(tmp_path, actor)
    assert_follows(person, actor)


def test_absence_is_missing_and_the_return_is_the_same_person(tmp_path):
    (person,) = run(tmp_path, Actor(RIGHTWARD, hidden=(1, 3)))
    hidden = (person.clip.times >= 1) & (person.clip.times < 3)
    np.testing.assert_array_equal(np.isnan(person.clip.joints).all(axis=(1, 2)), hidden)
    assert not person.clip.confidence[hidden].any()


def test_nobody(tmp_path):
    with pytest.raises(NoPersonError, match=r"scene\.mp4"):
        run(tmp_path)


@pytest.mark.parametrize("flipped", [(0, 0.5), (1, 1.1), (1, 2.2), (3.5, 4)])
def test_flips_are_settled_from_both_sides(tmp_path, flipped):
    actor = Actor(flipped=flipped)
    (person,) = run(tmp_path, actor)
    truth = [actor.joints(seconds) for seconds in person.clip.times]
    np.testing.assert_allclose(person.clip.joints, truth, atol=1e-6)


def test_people_who_cross_keep_their_identities(tmp_path):
    behind, in_front = Actor(RIGHTWARD, RED), Actor(LEFTWARD, BLUE, waves=False)
    first, second = run(tmp_path, behind, in_front)
    assert_follows(first, behind, at_least=0.85)
    assert_follows(second, in_front)


@pytest.mark.parametrize("main_only", [False, True])
def test_a_passer_by_does_not_carry_off_the_track(tmp_path, main_only):
    performer = Actor()
    passer_by = Actor(((1, 290), (4, 30)), BLUE, waves=False, detectable=(0, 0))
    people = run(tmp_path, performer, passer_by, seconds=5, main_only=main_only)
    assert_follows(people[0], performer, at_least=0.85)


@pytest.mark.parametrize("main_only", [False, True])
@pytest.mark.parametrize(
    ("performer", "onlooker"),
    [
        (Actor(((1, 200), (9, 200))), Actor(((0, 60), (9, 60)), BLUE, side=50)),
        (Actor(((0, 220), (9, 220)), side=90), Actor(((0, 100), (9, 100)), BLUE, waves=False)),
    ],
    ids=["larger but late", "smaller but moving"],
)
def test_the_main_person(tmp_path, performer, onlooker, main_only):
    people = run(tmp_path, onlooker, performer, main_only=main_only)
    assert len(people) == (1 if main_only else 2)
    assert_follows(people[0], performer, at_least=0.75)


def test_a_small_bystander_costs_nothing(tmp_path):
    CALLS.clear()
    run(tmp_path, Actor(((0, 60), (9, 60)), BLUE, side=40), Actor(), main_only=True)
    assert CALLS["estimate"] <= 4 * FPS + 1


@pytest.mark.parametrize("detectable", [(0, 99), (0, 0.1)])
def test_stretches_side_by_side_give_the_same_clip(tmp_path, monkeypatch, detectable):
    monkeypatch.setattr(stretches, "STRETCH_SECONDS", 1)
    actor = Actor(((0, 40), (6, 280)), detectable=detectable, flipped=(2.8, 3.3))
    clips = []
    for cores in (1, 3):
        monkeypatch.setattr(estimate, "usable_cores", lambda cores=cores: cores)
        (person,) = run(tmp_path, actor, seconds=6)
        assert_follows(person, actor)
        clips.append(person.clip)
    np.testing.assert_array_equal(clips[0].joints, clips[1].joints)
    np.testing.assert_allclose(clips[1].times, np.arange(6 * FPS) / FPS, atol=1e-6)


def test_too_many_frames(tmp_path, monkeypatch):
    monkeypatch.setattr(stretches, "MAX_FRAMES", 20)
    CALLS.clear()
    with pytest.raises(InputError, match="limit of 20 frames"):
        estimate_pose(Puppeteer().film(tmp_path / "a.mp4"), estimator=Puppeteer())
    assert not CALLS


def live(*script, seconds=4, **options):
    estimator = Puppeteer(script)
    tracker = LiveTracker("cpu", estimator, **options)
    return [tracker.push(image, k / FPS) for k, image in enumerate(estimator.frames(seconds))]


def test_live_identities_survive_a_crossing():
    frames = live(Actor(RIGHTWARD, RED), Actor(LEFTWARD, BLUE))
    first, last = ({each.identity: round(each.pixels[0, 0]) for each in frames[k]} for k in (0, -1))
    assert (first, last) == ({0: 40, 1: 280}, {0: 276, 1: 44})


def test_live_max_people_takes_the_most_prominent():
    frames = live(Actor(((0, 60), (9, 60)), BLUE, side=50), Actor(), max_people=1)
    assert {(len(people), people[0].pixels[0, 0]) for people in frames} == {(1, 160)}


def test_live_mends_a_short_flip():
    actor = Actor(flipped=(1, 1.4))
    for index, (person,) in enumerate(live(actor)):
        np.testing.assert_allclose(person.joints, actor.joints(index / FPS), atol=1e-6)


@pytest.mark.parametrize("seconds", [1.0, 0.5, float("nan"), None])
def test_live_time_must_advance(seconds):
    tracker, image = LiveTracker("cpu", Puppeteer()), next(Puppeteer().frames(1))
    tracker.push(image, 1.0)
    with pytest.raises(InputError, match="later"):
        tracker.push(image, seconds)
    assert tracker.push(image, 1.1)[0].identity == 0


def test_live_memory_is_flat():
    tracker, image = LiveTracker("cpu", Puppeteer()), next(Puppeteer().frames(1))
    tracemalloc.start()
    sizes = []
    for index in range(600):
        tracker.push(image, index / FPS)
        if index in (99, 599):
            sizes.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert sizes[1] - sizes[0] < 50_000  # Keeping the poses would take ten times that.


@pytest.mark.parametrize("cores", [1, 3])
def test_damage_in_any_stretch_refuses_the_video(tmp_path, monkeypatch, cores):
    monkeypatch.setattr(stretches, "STRETCH_SECONDS", 1)
    monkeypatch.setattr(estimate, "usable_cores", lambda: cores)
    path = blank(film(tmp_path, "mp4"), 0.6, 1)
    with pytest.raises(InputError, match=r"damaged: 2. of its 60 frames"):
        estimate_pose(path, estimator=Puppeteer())


def test_stretches_past_the_last_frame_are_empty(tmp_path, monkeypatch):
    monkeypatch.setattr(estimate, "usable_cores", lambda: 3)
    path = film(tmp_path, "mkv", before=lambda container: sound(container, 30))
    actor = Actor(((0, 48), (9, 48)), side=60)
    assert len(estimate_pose(path, estimator=Puppeteer((actor,)))) == 30
