"""What the default recognizer learns and ignores, for every built-in layout."""

from functools import cache
from itertools import chain

import numpy as np
import pytest

import anyview
from anyview import Clip, Recognizer, Relational, datasets, mannequin
from anyview.layouts import BODIES
from samples import with_joints, without_up

every_layout = pytest.mark.parametrize("layout", BODIES)
STRANGERS = range(100, 106)
perform = cache(mannequin.perform)


def takes(layout, action, people, noise=0.01, **manner):
    """Each person is filmed from an angle of their own."""
    return [
        perform(action, person, **manner).clip(
            layout, heading=47 * person, elevation=13 * person % 90, noise=noise
        )
        for person in people
    ]


def train(classes, descriptor="relational"):
    labels = [label for label, clips in classes.items() for _ in clips]
    return Recognizer(descriptor).fit([c for clips in classes.values() for c in clips], labels)


def answers(model, clips):
    return set(model.predict(clips))


@cache
def right_handed(layout, people=4):
    return train({action: takes(layout, action, range(people)) for action in mannequin.ACTIONS})


def accuracy(model, layout, change=lambda clip: clip, **options):
    right = [
        model.predict([change(clip) for clip in takes(layout, action, STRANGERS, **options)])
        == action
        for action in model.classes_
    ]
    return np.mean(right)


def sided_classes(layout, people):
    return {
        "left": takes(layout, "wave", range(people), hand="left"),
        "right": takes(layout, "wave", range(10, 10 + people)),
        "kick": takes(layout, "kick", range(people)),
        "punch": takes(layout, "punch", range(people)),
    }


def paced_classes(layout, people):
    return {
        "sink": takes(layout, "squat", range(people), pace=0.7),
        "drop": takes(layout, "squat", range(10, 10 + people), pace=2),
        "kick": takes(layout, "kick", range(people)),
        "bow": takes(layout, "bow", range(people)),
    }


def test_it_is_the_default():
    assert Recognizer().descriptor == "relational"


@every_layout
def test_sides_count_only_in_the_classes_whose_labels_say_so(layout, tmp_path):
    train(sided_classes(layout, 4)).save(tmp_path / "model")
    model = anyview.load(tmp_path / "model")
    for hand in ("left", "right"):
        assert answers(model, takes(layout, "wave", STRANGERS, hand=hand)) == {hand}
    for action in ("kick", "punch"):
        assert answers(model, takes(layout, action, STRANGERS, hand="left")) == {action}


@every_layout
def test_pace_counts_only_in_the_classes_whose_labels_say_so(layout):
    model = train(paced_classes(layout, 4))
    assert answers(model, takes(layout, "squat", STRANGERS, pace=0.7, fps=30)) == {"sink"}
    assert answers(model, takes(layout, "squat", STRANGERS, pace=2, fps=30)) == {"drop"}
    for action in ("kick", "bow"):
        for pace in (0.4, 3):
            assert answers(model, takes(layout, action, STRANGERS, pace=pace)) == {action}


def test_twins_are_found_when_each_take_is_seen_by_several_cameras():
    sided, paced = (
        train({label: 4 * clips for label, clips in kind("kinect20", 3).items()})
        for kind in (sided_classes, paced_classes)
    )
    for hand in ("left", "right"):
        assert answers(sided, takes("kinect20", "wave", STRANGERS, hand=hand)) == {hand}
    for label, pace in (("sink", 0.7), ("drop", 2)):
        assert answers(paced, takes("kinect20", "squat", STRANGERS, pace=pace)) == {label}


def test_a_twin_is_found_inside_a_mixed_class():
    others = [takes("kinect20", action, range(8)) for action in ("kick", "bow", "clap", "march")]
    left = takes("kinect20", "wave", range(8), hand="left")
    right = takes("kinect20", "wave", range(10, 18))
    model = train({"right": right, "background": [*left, *chain(*others)]})
    assert answers(model, takes("kinect20", "wave", STRANGERS)) == {"right"}
    assert answers(model, takes("kinect20", "wave", STRANGERS, hand="left")) == {"background"}


def test_sides_and_pace_at_once():
    manners = {f"{hand} {pace}": (hand, pace) for hand in ("left", "right") for pace in (0.7, 2)}

    def kicks(people, hand, pace):
        return takes("kinect20", "kick", people, hand=hand, pace=pace)

    model = train({name: kicks(range(5), *manner) for name, manner in manners.items()})
    for name, manner in manners.items():
        assert answers(model, kicks(STRANGERS, *manner)) == {name}


def test_sides_and_pace_break_ties_with_one_clip_in_each_class():
    with pytest.warns(UserWarning, match="one clip"):
        sided, paced = (train(kind("kinect20", 1)) for kind in (sided_classes, paced_classes))
    for hand in ("left", "right"):
        assert answers(sided, takes("kinect20", "wave", STRANGERS, hand=hand)) == {hand}
    assert answers(sided, takes("kinect20", "kick", STRANGERS, hand="left")) == {"kick"}
    assert answers(paced, takes("kinect20", "squat", STRANGERS, pace=2)) == {"drop"}
    assert answers(paced, takes("kinect20", "squat", STRANGERS, pace=0.7)) == {"sink"}


def test_sides_and_pace_can_be_switched_off():
    model = train(sided_classes("kinect20", 4), Relational(sides=False, pace=False))
    left, right = (takes("kinect20", "wave", STRANGERS, 0, hand=hand) for hand in ("left", "right"))
    # To a tilted camera's `up`, the two sides are no mirror images.
    quick = [Clip(clip.joints, clip.layout, times=clip.times / 2) for clip in left]
    right = list(map(without_up, right))
    np.testing.assert_allclose(*map(model.decision_function, (quick, right)), atol=1e-2)


@every_layout
@pytest.mark.parametrize(
    "manner", [{"hand": "left"}, {"pace": 0.4}, {"pace": 2.5, "fps": 60}, {"fps": 8}], ids=str
)
def test_ignores_hand_pace_and_frame_rate_when_the_labels_do(layout, manner):
    assert accuracy(right_handed(layout), layout, **manner) >= 0.95


@every_layout
def test_noisy_joints(layout):
    assert accuracy(right_handed(layout), layout, noise=0.04) >= 0.95


@every_layout
def test_missing_joints(layout):
    random = np.random.default_rng(0)

    def with_holes(clip):
        joints = clip.joints.copy()
        joints[random.random(joints.shape[:2]) < 0.3] = np.nan
        joints[:, clip.layout.names.index("left_elbow")] = np.nan
        return with_joints(clip, joints)

    assert accuracy(right_handed(layout), layout, with_holes) >= 0.95


@every_layout
def test_doubtful_joints_are_not_believed(layout):
    random = np.random.default_rng(0)

    def spoil(clip, confidence):
        wrong = random.random(clip.joints.shape[:2]) < 0.2
        wrong[:, clip.layout.names.index("left_knee")] = True
        joints = clip.joints + wrong[..., None] * random.normal(size=clip.joints.shape)
        return with_joints(clip, joints, confidence=np.where(wrong, confidence, 0.9))

    model = right_handed(layout)
    assert accuracy(model, layout, lambda clip: spoil(clip, 0.1)) >= 0.95
    assert accuracy(model, layout, lambda clip: spoil(clip, 0.9)) < 0.8


@pytest.mark.parametrize("layout", ["blazepose33", "kinect20"])
def test_a_limb_that_the_body_hides_is_kept_while_its_twin_is_seen(layout):
    def doubting(clip, *sides, confidence=0.05):
        arms = [f"{side}_{it}" for side in sides for it in ("elbow", "wrist", "hand", "index")]
        trust = np.where(np.isin(clip.layout.names, arms), confidence, 0.9)
        return with_joints(clip, clip.joints, confidence=np.tile(trust, (len(clip), 1)), up="y")

    clip = perform("jumping_jack", 100).clip(layout, heading=90, noise=0.005)
    others = doubting(clip, "left", "right"), doubting(clip, "left", confidence=0)
    seen, behind, *lost = right_handed(layout).decision_function(
        [clip, doubting(clip, "left"), *others]
    )
    np.testing.assert_allclose(behind, seen, atol=1e-4)
    assert all(it.max() < seen.max() - 0.1 for it in lost)


def test_a_clip_that_is_doubtful_throughout_is_taken_as_it_is():
    (clip,) = takes("kinect20", "wave", [100])
    doubtful = with_joints(
        clip, clip.joints, confidence=np.full(clip.joints.shape[:2], 0.1), up=clip.up
    )
    np.testing.assert_array_equal(*right_handed("kinect20").decision_function([clip, doubtful]))


@every_layout
def test_two_clips_in_each_class(layout):
    assert accuracy(right_handed(layout, people=2), layout) >= 0.95


@every_layout
def test_two_unbalanced_classes(layout):
    sizes = {"punch": 30, "clap": 2}
    model = train({action: takes(layout, action, range(size)) for action, size in sizes.items()})
    assert accuracy(model, layout) == 1


def test_random_labels_are_not_predicted_on_the_inner_folds():
    clips = takes("kinect20", "wave", range(60))
    labels = np.random.default_rng(0).permutation(60) % 3
    assert np.mean(Recognizer().fit(clips, labels).held_out_predictions_ == labels) < 0.55


def test_identical_clips_still_give_a_model():
    with pytest.warns(UserWarning, match="copies of one"):
        model = Recognizer().fit(takes("kinect20", "wave", [1]) * 6, [0, 1, 2] * 2)
    assert np.isfinite(model.decision_function(takes("kinect20", "kick", [2]))).all()


def test_thousands_of_clips_with_a_rare_class():
    sizes = {"left": 1100, "right": 1100, "kick": 3}
    pools = sided_classes("kinect20", 4)
    model = train(
        {label: (pools[label] * 300)[:size] for label, size in sizes.items()}, Relational(128)
    )
    assert answers(model, takes("kinect20", "wave", STRANGERS, hand="left")) == {"left"}
    assert answers(model, takes("kinect20", "kick", STRANGERS)) == {"kick"}


def test_carries_over_between_real_cameras(data_dir):
    nucla = datasets.nucla(data_dir / "nucla")
    one, two = (datasets.Dataset(view, [s for s in nucla if s.camera == view]) for view in "12")
    assert Recognizer().fit(one.clips, one.labels, one.subjects).score(two.clips, two.labels) > 0.82
