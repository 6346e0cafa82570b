from itertools import groupby
from unittest.mock import Mock

import numpy as np
import pytest

from anyview import InputError, NoPersonError
from anyview.pose import LiveTracker, Region, estimate, estimate_pose, stretches, track_people
from anyview.video import VideoWriter, reading
from pose.puppets import BLUE, CALLS, FPS, LAYOUT, RED, Actor, Puppeteer, assert_same_poses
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


def test_change_gives_away_somebody_whom_the_detector_misses(tmp_path):
    actor = Actor(RIGHTWARD, detectable=(0, 0))
    (person,) = run(tmp_path, actor)
    assert_follows(person, actor, at_least=0.95)


def test_absence_is_missing_and_the_return_is_the_same_person(tmp_path):
    (person,) = run(tmp_path, Actor(RIGHTWARD, hidden=(1, 3)))
    hidden = (person.clip.times >= 1) & (person.clip.times < 3)
    np.testing.assert_array_equal(np.isnan(person.clip.joints).all(axis=(1, 2)), hidden)
    assert not person.clip.confidence[hidden].any()


def test_a_return_is_recognised_across_stretches(tmp_path):
    (person,) = run(tmp_path, Actor(((0, 60), (20, 260)), hidden=(2, 17)), seconds=20)
    assert np.isfinite(person.pixels[[0, -1]]).all()


def test_nobody(tmp_path):
    with pytest.raises(NoPersonError, match=r"scene\.mp4"):
        run(tmp_path)


@pytest.mark.parametrize("flipped", [(0, 0.5), (1, 1.1), (1, 2.2), (3.5, 4)])
def test_flips_are_settled_from_both_sides(tmp_path, flipped):
    actor = Actor(flipped=flipped)
    (person,) = run(tmp_path, actor)
    truth = [actor.joints(seconds) for seconds in person.clip.times]
    assert_same_poses(person.clip.joints, truth)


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
        (Actor(((0, 260), (9, 260)), side=45), Actor(colour=BLUE, side=120, waves=False)),
    ],
    ids=["larger but late", "smaller but moving", "beside a poster"],
)
def test_the_main_person(tmp_path, performer, onlooker, main_only):
    people = run(tmp_path, onlooker, performer, main_only=main_only)
    assert len(people) == (1 if main_only else 2)
    assert_follows(people[0], performer, at_least=0.75)


def test_a_small_bystander_is_soon_left_alone(tmp_path):
    CALLS.clear()
    run(tmp_path, Actor(((0, 60), (9, 60)), BLUE, side=40), Actor(), main_only=True)
    assert CALLS["estimate"] <= 4.5 * FPS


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


@pytest.mark.parametrize("lost_at", [1.0, 1.15, 1.3])
def test_searches_of_a_busy_room_do_not_delay_that_for_a_lost_person(tmp_path, lost_at):
    actor = Actor(((0, 260), (3, 220)), hidden=(lost_at, lost_at + 0.1))
    bystander = Actor(((0, 20), (3, 150)), BLUE, side=40)
    (person,) = run(tmp_path, actor, bystander, seconds=3, main_only=True)
    back = person.clip.times >= lost_at + 0.1
    assert np.isfinite(person.clip.joints[back]).all()


@pytest.mark.parametrize("cores", [1, 3])
def test_slow_motion_is_followed_on_the_real_clock(tmp_path, monkeypatch, cores):
    monkeypatch.setattr(stretches, "STRETCH_SECONDS", 1)
    monkeypatch.setattr(estimate, "usable_cores", lambda: cores)
    actor = Actor(((0, 40), (3, 280)))
    estimator, path = Puppeteer((actor,)), tmp_path / "slow.mp4"
    with VideoWriter(path, FPS / 3) as writer:
        for image in estimator.frames(3):
            writer.write(image)
    (person,) = track_people(path, cache=False, estimator=estimator, fps=FPS)
    np.testing.assert_allclose(person.clip.times, np.arange(3 * FPS) / FPS, atol=1e-6)
    assert_follows(person, actor)


def test_a_short_video_is_opened_once(tmp_path, monkeypatch):
    opening = Mock(wraps=reading.open_file)
    monkeypatch.setattr(reading, "open_file", opening)
    run(tmp_path, Actor(), seconds=1, fps=FPS)
    assert opening.call_count == 1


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


@pytest.mark.parametrize("gap", [0, 0.5, 3])
def test_a_newcomer_on_the_same_spot_is_somebody_else(gap):
    first, second = Actor(hidden=(1, 5)), Actor(((1 + gap, 160), (4.5, 160)), BLUE)
    seen = [[person.identity for person in people] for people in live(first, second, seconds=6)]
    assert [who for who, _ in groupby(filter(None, seen))] == [[0], [1], [0]]
    assert [0] not in seen[FPS : 5 * FPS]


def test_two_who_return_together_keep_their_identities():
    red = Actor(((0, 60), (1, 60), (4, 260), (9, 260)), RED, hidden=(1, 4))
    blue = Actor(((0, 260), (1, 260), (4, 60), (9, 60)), BLUE, hidden=(1, 4))
    frames = live(red, blue, seconds=5)
    before, after = ({round(it.pixels[0, 0]): it.identity for it in frames[k]} for k in (0, -1))
    assert (after[260], after[60]) == (before[60], before[260])


def test_a_coat_does_not_make_somebody_else():
    estimator = Puppeteer()
    tracker = LiveTracker("cpu", estimator)
    for index, image in enumerate(estimator.frames(5)):
        image[20 : np.clip(index + 20, 20, 60), 148:172] = BLUE
        assert [person.identity for person in tracker.push(image, index / FPS)] == [0]


@pytest.mark.parametrize("noise", [0, 10])
def test_a_quiet_room_is_seldom_searched_and_a_visitor_is_found_at_once(noise):
    estimator, random = Puppeteer((Actor(((10, 40), (12, 160))),)), np.random.default_rng(0)
    tracker = LiveTracker("cpu", estimator)
    for index, image in enumerate(estimator.frames(10.2)):
        if index == 1:
            CALLS.clear()
        noisy = (image + random.normal(0, noise, image.shape)).clip(0, 255).astype("u1")
        people = tracker.push(noisy, index / FPS)
        if index == 10 * FPS - 1:
            assert CALLS.total() <= 5
    assert len(people) == 1


def test_a_poster_is_seldom_read_and_gives_way_to_somebody_who_acts():
    poster, actor = Actor(colour=BLUE, waves=False), Actor(((6, 270), (9, 270)), side=60)
    CALLS.clear()
    assert all(live(poster, seconds=10))
    assert CALLS["estimate"] < 2 * FPS
    (person,) = live(poster, actor, seconds=7, max_people=1)[-1]
    assert person.pixels[0, 0] == 270


def test_somebody_who_moved_and_now_keeps_still_gives_way_to_nobody():
    fallen, actor = Actor(colour=BLUE, side=60, rests_from=2), Actor(((6, 270), (12, 270)))
    frames = live(fallen, actor, seconds=10, max_people=1)
    assert {(it.identity, it.pixels[0, 0]) for (it,) in frames} == {(0, 160)}


@pytest.mark.parametrize(("doubted", "missing"), [((1, 1.05), 0), ((1, 1.25), 3)])
def test_one_blurred_frame_is_no_absence(doubted, missing):
    assert live(Actor(doubted=doubted), seconds=2).count([]) == missing


def test_two_who_are_dressed_alike_keep_their_numbers_when_one_goes():
    leaver, stayer = Actor(((0, 160), (0.5, 160))), Actor(((0, 50), (9, 50)), side=80)
    frames = live(leaver, stayer, seconds=2)
    assert {(it.identity, it.pixels[0, 0]) for each in frames for it in each} == {(0, 160), (1, 50)}


@pytest.mark.parametrize(("max_fps", "runs"), [(15, 30), (5, 10), (None, 60)])
def test_max_fps_holds_live_on_any_clock(max_fps, runs):
    tracker = LiveTracker("cpu", Puppeteer(), max_fps=max_fps)
    image, estimated = next(Puppeteer().frames(1)), set()
    for index in range(60):
        assert len(tracker.push(image, 7.31 + index / 30)) == 1
        estimated.add(tracker.seconds)
    assert len(estimated) in (runs, runs + 1)


def test_live_frames_may_change_their_size():
    tracker, image = LiveTracker("cpu", Puppeteer()), next(Puppeteer().frames(1))
    for index, width in enumerate([320, 320, 200, 200, 320]):
        assert [it.identity for it in tracker.push(image[:, :width], index / FPS)] == [0]


HUMAN, BEAST = ((0, 0.08),), ((0, 0.3),)


@pytest.mark.parametrize("main_only", [False, True])
def test_a_large_beast_does_not_crowd_out_a_small_person(tmp_path, main_only):
    beast = Actor(colour=BLUE, side=120, misfits=BEAST)
    child = Actor(((1, 270), (9, 270)), side=45, misfits=HUMAN)
    (person,) = run(tmp_path, beast, child, main_only=main_only)
    assert_follows(person, child, at_least=0.6)
    assert live(beast, child, max_people=1)[-1][0].pixels[0, 0] == 270


@pytest.mark.parametrize("cores", [1, 3])
@pytest.mark.parametrize("hidden", [(0, 0), (2.5, 3)])
def test_a_beast_that_looks_human_for_a_moment_is_nobody(tmp_path, monkeypatch, cores, hidden):
    monkeypatch.setattr(stretches, "STRETCH_SECONDS", 1)
    monkeypatch.setattr(estimate, "usable_cores", lambda: cores)
    beast = Actor(hidden=hidden, misfits=((2.9, 0.3), (3, 0.1), (3.5, 0.1), (3.6, 0.3)))
    with pytest.raises(NoPersonError):
        run(tmp_path, beast, seconds=6)
    assert not any(live(beast, seconds=6))


def test_a_person_does_not_give_way_to_an_older_skeleton_that_is_nobody():
    thing, actor = Actor(misfits=((0, 0.5),)), Actor(((1, 240), (2, 160), (9, 160)), misfits=HUMAN)
    frames = live(thing, actor)
    assert all(frames[round(1.6 * FPS) :])


def test_a_title_that_passes_too_soon_to_be_judged_is_nobody(tmp_path):
    title = Actor(((0.5, 250), (0.9, 250)), BLUE, side=120, misfits=BEAST)
    actor = Actor(((1, 60), (9, 60)), misfits=HUMAN)
    (person,) = run(tmp_path, title, actor)
    assert_follows(person, actor, at_least=0.7)
    assert {each.identity for people in live(title, actor) for each in people} == {0}
    with pytest.raises(NoPersonError):
        run(tmp_path, title)


def test_a_person_is_there_at_once_and_stays_one_however_they_lie(tmp_path, monkeypatch):
    monkeypatch.setattr(stretches, "STRETCH_SECONDS", 1)
    actor = Actor(hidden=(2, 2.4), misfits=((0.4, 0.14), (0.5, 0.5)))
    present = list(map(bool, live(Actor(hidden=actor.hidden))))
    assert present[0] and present[-1]
    assert list(map(bool, live(actor))) == present
    (person,) = run(tmp_path, actor)
    assert np.isfinite(person.pixels[:, 0, 0]).tolist() == present


def test_somebody_who_lay_misread_for_long_is_soon_proven_on_getting_up(tmp_path):
    actor = Actor(misfits=((5.9, 0.5), (6, 0.06)))
    assert all(live(actor, seconds=8)[round(7.2 * FPS) :])
    (person,) = run(tmp_path, actor, seconds=8)
    assert_follows(person, actor)


def test_a_very_short_video_gets_the_benefit_of_the_doubt_unless_it_has_a_person(tmp_path):
    doubted, actor = Actor(colour=BLUE, misfits=BEAST), Actor(((0, 50), (9, 50)), misfits=HUMAN)
    for script in ([doubted], [doubted, actor]):
        (person,) = run(tmp_path, *script, seconds=1.5)
        assert_follows(person, script[-1])


@pytest.mark.parametrize(("misfits", "found"), [(HUMAN, True), (((0, 0.16),), False), ((), False)])
def test_human_bones_excuse_a_crop_that_shows_nobody(misfits, found):
    actor = Actor(RIGHTWARD, detectable=(0, 0), brittle=True, misfits=misfits)
    assert any(live(actor, seconds=2)) == found


class Swinging(Puppeteer):
    """After a second it swings from the neck, and then keeps to any crop that is turned far."""

    def look(self, seconds, region):
        pose = self.script[0].pose(seconds)
        angle = 0.9 if 1 <= seconds < 1.1 else region.angle * (abs(region.angle) > 0.4)
        neck = pose.pixels[["shoulder" in name for name in LAYOUT.names]].mean(axis=0)
        turn = np.float32([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
        pixels = neck + (pose.pixels - neck) @ turn
        return pose._replace(pixels=pixels, region=Region(160, 60, 100, angle))


def test_a_skeleton_that_swings_off_its_body_is_put_back():
    estimator = Swinging((Actor(colour=(128, 128, 128)),))  # No colour gives the swing away.
    tracker = LiveTracker("cpu", estimator)
    frames = [tracker.push(image, k / FPS) for k, image in enumerate(estimator.frames(3))]
    assert {person.identity for people in frames for person in people} == {0}
    off = [abs(person.pixels[0, 0] - 160) > 5 for (person,) in frames]
    assert 0 < sum(off) < FPS / 2


def test_live_mends_a_short_flip():
    actor = Actor(flipped=(1, 1.4))
    for index, (person,) in enumerate(live(actor)):
        assert_same_poses(person.joints, actor.joints(index / FPS))


@pytest.mark.parametrize(
    "spoil",
    [
        lambda poses: poses[1:],
        lambda poses: [it._replace(joints=it.joints[1:]) for it in poses],
        lambda poses: [it.joints for it in poses],
    ],
)
def test_an_estimator_that_gives_the_wrong_things_is_named(spoil):
    class Spoilt(Puppeteer):
        def estimate(self, frame, regions, runtime):
            return spoil(super().estimate(frame, regions, runtime))

    with pytest.raises(InputError, match="estimator"):
        LiveTracker("cpu", Spoilt()).push(next(Puppeteer().frames(1)), 0)


@pytest.mark.parametrize("seconds", [1.0, 0.5, float("nan"), None])
def test_live_time_must_advance(seconds):
    tracker, image = LiveTracker("cpu", Puppeteer()), next(Puppeteer().frames(1))
    tracker.push(image, 1.0)
    with pytest.raises(InputError, match="later"):
        tracker.push(image, seconds)
    assert tracker.push(image, 1.1)[0].identity == 0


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
