import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from anyview import InputError, _core
from anyview.layouts import get_layout
from pose.hands.glove_puppets import BODY, FPS, LEFT, RIGHT, SIZE, WRISTS, Figure, Glove, Stage

ON_LEFT, ON_RIGHT = Glove(170, 110, 0.02), Glove(86, 110, 0.98)


@pytest.fixture(params=[Stage.live, Stage.file])
def play(request):
    return request.param


def assert_on(person, side, gloves):
    truth = [it.pixels for it in gloves] if isinstance(gloves, list) else gloves.pixels
    assert np.abs(person.pixels[:, side] - truth).max() < 1


def assert_unseen(person, part):
    assert np.isnan(person.joints[:, part]).all() and np.isnan(person.pixels[:, part]).all()
    assert not person.confidence[:, part].any()


def times(seconds):
    return np.arange(round(seconds * FPS)) / FPS


def test_hands_lie_on_the_wrists_and_leave_the_body_as_it_is(play):
    def script(t):
        y = 110 + 20 * np.sin(4 * t)
        return Figure(left=(170, y)), ON_LEFT._replace(y=y), ON_RIGHT

    (person,), (bare,) = (play(Stage(script, sees_palms=False), 3, it) for it in (True, False))
    for with_hands, without in zip(person, bare, strict=True):
        assert_array_equal(with_hands[:, BODY], without)
    for side, wrist in zip((LEFT, RIGHT), WRISTS, strict=True):
        assert_array_equal(person.joints[:, side.start], person.joints[:, wrist])
        assert (
            np.abs(person.joints[:, side] - person.joints[:, [wrist]] - ON_LEFT.joints).max() < 2e-3
        )
    assert_on(person, LEFT, [script(t)[1] for t in times(3)])
    assert_allclose(person.confidence[:, 33:], 0.99)


def test_a_hand_that_is_not_seen_is_missing(play):
    (person,) = play(Stage(lambda t: (Figure(), ON_RIGHT)), 1)
    assert_unseen(person, LEFT)
    assert_on(person, RIGHT, ON_RIGHT)


@pytest.mark.parametrize("body_notices", [True, False])
def test_hands_keep_their_side_when_they_cross(play, body_notices):
    def script(t):
        apart = 25 - 19 * t
        wrists = apart if body_notices else abs(apart)
        figure = Figure(left=(128 + wrists, 100), right=(128 - wrists, 115))
        return figure, Glove(128 + apart, 100, 0.1), Glove(128 - apart, 115, 0.9)

    (person,) = play(Stage(script), 2)
    assert_on(person, LEFT, [script(t)[1] for t in times(2)])
    assert_on(person, RIGHT, [script(t)[2] for t in times(2)])


def test_a_hand_that_looks_like_the_other_goes_by_its_wrist(play):
    (person,) = play(Stage(lambda t: (Figure(), ON_LEFT._replace(rightness=1))), 1)
    assert_on(person, LEFT, ON_LEFT)


def test_hands_follow_the_sides_that_hindsight_gives_the_body():
    stage = Stage(lambda t: (Figure(flipped=t < 0.15), ON_LEFT, ON_RIGHT))
    (at_once,), (later,) = stage.live(1.9), stage.file(1.9)
    assert_allclose(at_once.pixels[0, [WRISTS[1], RIGHT.start]], [ON_LEFT[:2]] * 2, atol=1)
    assert_allclose(later.pixels[0, WRISTS[0]], ON_LEFT[:2], atol=1)
    assert_on(later, LEFT, ON_LEFT)


def test_a_hand_that_hides_the_other_is_reported_once(play):
    def script(t):
        x = max(150 - 30 * t, 126)
        both = Figure(left=(x, 110), right=(120, 110)), Glove(120, 110, 0.98), Glove(x, 110, 0.02)
        return both if x > 130 else both[:2]

    (person,) = play(Stage(script), 3)
    assert_on(person, RIGHT, Glove(120, 110, 1))
    assert person.confidence[0, LEFT].all() and not person.confidence[FPS:, LEFT].any()


def test_each_of_two_people_has_their_own_hands(play):
    one = Figure((120, 130), (30, 130), 70, 110)
    other = Figure((226, 130), (132, 130), 186, 110)
    near = [Glove(x, 130, rightness, pixels_a_metre=110) for x, rightness in ((120, 0), (132, 1))]
    people = play(Stage(lambda t: (one, other, *near)), 1)
    first, second = sorted(people, key=lambda it: it.pixels[0, 0, 0])
    assert_on(first, LEFT, near[0]), assert_unseen(first, RIGHT)
    assert_on(second, RIGHT, near[1]), assert_unseen(second, LEFT)


def test_fingers_are_read_while_the_still_body_is_not(play):
    stage = Stage(lambda t: (Figure(), ON_RIGHT._replace(reach=np.cos(9 * t))))
    (person,) = play(stage, 2)
    assert stage.calls["body"] < 0.8 * len(person.joints)
    assert_on(person, RIGHT, [stage.script(t)[1] for t in times(2)])


def test_a_hand_that_leaps_out_of_its_crop_is_found_in_the_same_frame(play):
    def script(t):
        y = 110 if t < 0.5 else 160
        return Figure(left=(170, y)), ON_LEFT._replace(y=y)

    (person,) = play(Stage(script, sees_palms=False), 1)
    assert_on(person, LEFT, [script(t)[1] for t in times(1)])


def test_followed_hands_cost_one_reading_each():
    stage = Stage(lambda t: (Figure(), ON_LEFT, ON_RIGHT))
    stage.live(10)
    assert stage.calls["hand"] <= 2 * (10 * FPS + 1) and not stage.calls["palm"]


@pytest.mark.parametrize(
    ("figure", "readings", "searches"),
    [
        (lambda t: Figure(), 3, 3.5),
        (lambda t: Figure(left=(170, 110 + 40 * np.sin(6 * t))), 7, 3.5),
        (lambda t: Figure(left=(170, 300), right=(86, 300)), 0, 0.55),
        (lambda t: Figure((140, 140), (116, 140), pixels_a_metre=50), 0, 0.55),
    ],
    ids=["still", "moving", "out of the picture", "far away"],
)
def test_hands_that_are_not_found_cost_little_each_second(figure, readings, searches):
    stage = Stage(lambda t: (figure(t),))
    assert stage.live(20)
    assert stage.calls["hand"] <= 20 * readings and stage.calls["palm"] <= 20 * searches


def test_a_hand_that_shows_at_last_is_found_within_a_second(play):
    (person,) = play(Stage(lambda t: (Figure(), ON_LEFT)[: 1 + (t > 6.1)]), 8)
    assert person.confidence[round(7.2 * FPS) :, LEFT].all()


@pytest.mark.parametrize(("rightness", "side", "other"), [(0.1, LEFT, RIGHT), (0.9, RIGHT, LEFT)])
def test_a_hand_without_a_body_is_placed_by_the_picture(play, rightness, side, other):
    def glove(t):
        return Glove(100 + 30 * t, 190, rightness, pixels_a_metre=500)

    (person,) = play(Stage(lambda t: (glove(t),)), 2)
    assert_unseen(person, BODY), assert_unseen(person, other)
    truth = [
        it.joints + np.array([it.x - SIZE / 2, SIZE / 2 - it.y, 0]) / 500
        for it in map(glove, times(2))
    ]
    assert_allclose(person.joints[:, side], truth, atol=1e-3)


def test_one_misjudged_frame_does_not_change_a_lone_hands_side(play):
    stage = Stage(lambda t: (Glove(128, 190, float(t != 1), pixels_a_metre=500),))
    assert_unseen(*play(stage, 2), LEFT)


def test_a_body_that_is_drawn_into_a_hand_is_nobody(play):
    small = Figure((140, 150), (116, 150), pixels_a_metre=60)
    stage = Stage(lambda t: (small, Glove(128, 200, 0.9, pixels_a_metre=700)))
    (person,) = play(stage, 3)
    assert_unseen(person, BODY)
    assert person.confidence[:, RIGHT].all() and play(stage, 3, hands=False)


def test_somebody_who_holds_a_hand_up_to_the_camera_stays_and_has_it():
    near = Glove(128, 150, 0.9, pixels_a_metre=700)
    (person,) = Stage(lambda t: (Figure((170, 300), (86, 300)), near)[: 1 + (t > 1.5)]).live(3)
    assert person.confidence[:, BODY].all() and person.confidence[-1, RIGHT].all()


def test_hands_are_the_main_persons_once_the_body_is_gone(play):
    near = ON_LEFT._replace(pixels_a_metre=200)
    (person,) = play(Stage(lambda t: (near, Figure())[: 1 + (t < 1)]), 2)
    assert person.confidence[:FPS, BODY].all() and not person.confidence[-1, BODY].any()
    assert_on(person, LEFT, near)


@pytest.mark.parametrize(("pixels_a_metre", "presence"), [(500, 0.75), (120, 0.99)])
def test_a_doubtful_or_small_hand_is_not_taken_without_a_body(play, pixels_a_metre, presence):
    assert not play(Stage(lambda t: (Glove(128, 190, 0, 1, pixels_a_metre, presence),)), 1)


def test_an_animals_leg_is_no_hand(play):
    leg = Glove(128, 200, 0, pixels_a_metre=250)
    assert not play(Stage(lambda t: (Figure(misfit=0.5), leg)), 3)


def test_a_hand_far_from_either_wrist_is_not_the_persons(play):
    (person,) = play(Stage(lambda t: (Figure(), Glove(220, 220, 0))), 1)
    assert_unseen(person, slice(33, 75))


def test_other_bodies_than_blazeposes_are_refused():
    stage = Stage(lambda t: ())
    other = _core.Estimator(get_layout("h36m17").to_record(), _core.Filters(), True, print, print)
    with pytest.raises(InputError, match="blazepose33"):
        _core.LiveTracker(other, stage.reader, 1, FPS)
