"""When frames are dropped, on a simulated clock."""

import pytest

from anyview.video.backlog import Backlog

STEP = 1 / 30


def play(arrivals, work, size=10_000):
    """The delay from arrival to use of each frame that is not dropped, at `work` seconds each."""
    backlog, coming = Backlog(), list(reversed(arrivals))
    now, asked, delays = 0.0, 0.0, []
    while coming or backlog:
        if not backlog:
            now = max(now, coming[-1])
        while coming and coming[-1] <= now and not backlog.full:
            arrival = max(coming.pop(), asked)
            backlog.add(arrival, size, arrival - asked, STEP)
            asked = arrival
        was_full = backlog.full
        arrival, late = backlog.take()
        asked = now if was_full else asked
        if not late:
            delays.append(now - arrival)
            now += work
    return delays


def camera(seconds, speed=1.0):
    return [index * STEP / speed for index in range(30 * seconds)]


def segments(seconds):
    return [time // 6 * 6 for time in camera(seconds)]


@pytest.mark.parametrize("size", [100, 10_000, 3_000_000])
@pytest.mark.parametrize("speed", [3, 1000])
def test_a_recording_loses_nothing_however_slowly_it_is_used(size, speed):
    assert len(play(camera(300, speed), 10 * STEP, size)) == 9000


@pytest.mark.parametrize("arrivals", [camera(600), segments(600)], ids=["camera", "segments"])
def test_nothing_is_lost_by_a_user_who_keeps_up(arrivals):
    assert len(play(arrivals, 0.95 * STEP)) == len(arrivals)


@pytest.mark.parametrize("size", [10_000, 3_000_000])
@pytest.mark.parametrize("speed", [0.995, 1, 1.005])
def test_a_slow_user_stays_close_behind_a_camera_whose_clock_drifts(speed, size):
    delays = play(camera(600, speed), 3 * STEP, size)
    assert max(delays[:-20]) < 0.6  # After the end there is nothing to keep up with.
    assert len(delays) == pytest.approx(6000, rel=0.02)


def test_a_slow_user_stays_within_three_segments():
    assert max(play(segments(600), 3 * STEP)[:-400]) < 18


def test_the_delay_of_a_hiccup_wears_off():
    arrivals = [13 if 10 < time < 13 else time for time in camera(600)]
    assert play(arrivals, 3 * STEP)[-100] < 0.6
