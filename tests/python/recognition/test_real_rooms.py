"""Labels for clips as users have them: lying down, half hidden, loosely cut, or of one action."""

from functools import cache

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from anyview import Clip, InputError, Recognizer, mannequin
from samples import DESCRIPTORS, falling, takes, train, turned, with_joints, without_up

ARM_ACTIONS = ("clap", "punch", "wave")
TRAINED, STRANGERS = range(5), range(100, 112)


def labels(model, clips):
    return [model.recognize(clip).label for clip in clips]


def filmed(action, people, lying=False):
    """From any heading, by a camera that tilts by up to 25 degrees."""
    random = np.random.default_rng(people[0])
    angles = [(90 * lying, random.uniform(0, 360), random.uniform(-25, 25)) for _ in people]
    return [
        turned(clip, Rotation.from_euler("xyx", it, degrees=True))
        for clip, it in zip(takes(action, people), angles, strict=True)
    ]


@cache
def posture_model():
    classes = {"up": ("wave", False), "down": ("wave", True), "clap": ("clap", False)}
    return train(
        {name: filmed(action, TRAINED, lying) for name, (action, lying) in classes.items()}
    )


def test_gravity_tells_the_same_movement_standing_from_lying():
    model = posture_model()
    assert set(labels(model, filmed("wave", STRANGERS))) == {"up"}
    assert set(labels(model, filmed("wave", STRANGERS, lying=True))) == {"down"}
    assert set(model.predict(filmed("wave", STRANGERS, lying=True))) == {"down"}
    assert model.held_out_predictions_.tolist() == np.repeat(["up", "down", "clap"], 5).tolist()


def test_an_action_scores_lower_in_another_posture():
    model = train({action: filmed(action, TRAINED) for action in ARM_ACTIONS})
    upright, lying = (
        [model.recognize(it).score for it in filmed("clap", STRANGERS, lying)]
        for lying in (False, True)
    )
    assert min(upright) > max(*lying, model.threshold_)


def test_given_up_the_cameras_heading_changes_no_score_and_its_tilt_little():
    model = train({action: takes(action, TRAINED) for action in mannequin.ACTIONS})
    for action in mannequin.ACTIONS:
        (clip,) = takes(action, [100])
        turns = (
            Rotation.from_euler(*it, degrees=True) for it in (("y", 130), ("x", 20), ("z", -20))
        )
        level, *others = map(model.recognize, [clip, *(turned(clip, it) for it in turns)])
        assert {it.label for it in (level, *others)} == {action}
        assert others[0].score == pytest.approx(level.score, abs=1e-3)


@pytest.mark.parametrize(
    ("up", "turn"), [("-y", (180, 0, 0)), ("z", (90, 0, 0)), ("x", (0, 0, -90))]
)
def test_any_axis_may_be_up(up, turn):
    rotation = Rotation.from_euler("xyz", turn, degrees=True)
    for name, lying in (("up", False), ("down", True)):
        clips = [turned(clip, rotation, up) for clip in filmed("wave", STRANGERS, lying)]
        assert set(labels(posture_model(), clips)) == {name}


@pytest.mark.parametrize("descriptor", DESCRIPTORS)
def test_a_model_of_an_action_that_is_not_upright_asks_which_way_is_up(descriptor):
    model = train({"fall": [falling(person) for person in TRAINED]}, descriptor)
    fall = falling(100)
    rising = with_joints(fall, fall.joints[::-1], up="y")
    assert labels(model, [fall, rising]) == ["fall", None] and model.segment(rising) == []
    for use in (
        model.recognize,
        model.segment,
        lambda it: model.predict([it]),
        lambda _: model.stream(),
    ):
        with pytest.raises(InputError, match=r'not upright.*up="y"'):
            use(without_up(rising))


def test_a_model_that_never_knew_up_ignores_it():
    model = train({it: list(map(without_up, takes(it, TRAINED))) for it in ARM_ACTIONS})
    (lying,) = filmed("wave", [100], lying=True)
    assert model.recognize(lying) == model.recognize(without_up(lying))
    assert model.recognize(lying).label == "wave"


def test_lying_still_is_not_standing_still():
    poses = {"standing": False, "lying": True}
    model = train({name: filmed("background", TRAINED, lying) for name, lying in poses.items()})
    for name, lying in poses.items():
        assert set(model.predict(filmed("background", STRANGERS, lying))) == {name}


def test_a_fall_model_takes_nothing_upright_for_a_fall():
    model = train({"fall": [falling(person) for person in TRAINED]})
    assert set(labels(model, [falling(person) for person in STRANGERS])) == {"fall"}
    assert not any(labels(model, mannequin.labelled_clips(3, seed=50)[0]))
    assert not any(labels(model, [falling(person, rest=2)[-25:] for person in STRANGERS]))


def without(parts, clips, doubted=False):
    """The joints are NaN or, as from a pose network, wrong and doubted."""
    hidden = np.array([any(part in name for part in parts) for name in clips[0].layout.names])
    wrong = np.random.default_rng(0).normal(0, 0.3, (len(hidden), 3)) if doubted else np.nan
    return [
        Clip(
            np.where(hidden[:, None], clip.joints + wrong, clip.joints),
            clip.layout,
            times=clip.times,
            confidence=np.tile(1 - 0.95 * hidden, (len(clip), 1)) if doubted else None,
        )
        for clip in clips
    ]


LEGS = ("knee", "ankle", "foot", "heel")


@pytest.mark.parametrize("layout", ["kinect20", "blazepose33"])
@pytest.mark.parametrize(
    ("parts", "doubted"), [(LEGS, False), (LEGS, True), ((*LEGS, "hip", "spine"), False)]
)
@pytest.mark.parametrize(
    "hidden_in", [("training",), ("testing",), ("training", "testing")], ids=str
)
def test_arm_actions_need_no_legs(layout, parts, doubted, hidden_in):
    def clips(stage, action, people):
        whole = takes(action, people, layout)
        return without(parts, whole, doubted) if stage in hidden_in else whole

    model = train({action: clips("training", action, TRAINED) for action in ARM_ACTIONS})
    right = [np.equal(labels(model, clips("testing", it, STRANGERS)), it) for it in ARM_ACTIONS]
    assert np.mean(right) >= 0.95


def test_a_wave_seen_from_the_chest_up_whose_hand_starts_below_the_picture():
    def from_the_chest_up(clip):
        chest = clip.joints[0, clip.layout.names.index("left_shoulder"), 1] - 0.1
        confidence = np.where(clip.joints[..., 1] > chest, 0.9, 0.05)
        return Clip(clip.joints, clip.layout, times=clip.times, confidence=confidence)

    model = train({it: takes(it, TRAINED, "blazepose33") for it in mannequin.ACTIONS})
    whole = takes("wave", STRANGERS, "blazepose33")
    scores = [
        [model.recognize(it).score for it in clips]
        for clips in (whole, map(from_the_chest_up, whole))
    ]
    assert set(labels(model, map(from_the_chest_up, whole))) == {"wave"}
    assert np.mean(scores[1]) > np.mean(scores[0]) - 0.05


def test_an_action_filmed_at_a_desk_joins_one_that_needs_legs():
    model = train({"wave": without(LEGS, takes("wave", TRAINED)), "squat": takes("squat", TRAINED)})
    for action in ("wave", "squat"):
        assert set(labels(model, takes(action, STRANGERS))) == {action}


@pytest.mark.parametrize("descriptor", DESCRIPTORS)
def test_what_hidden_legs_decide_is_unknown(descriptor):
    def with_legs_of(action, people):
        legs = [any(part in name for part in LEGS) for name in takes("wave", [0])[0].layout.names]
        for arms, other in zip(takes("wave", people), takes(action, people), strict=True):
            frames = np.linspace(0, len(other) - 1, len(arms)).astype(int)
            moved = other.joints[frames] - other.joints[frames, :1] + arms.joints[:, :1]
            yield Clip(np.where(np.array(legs)[:, None], moved, arms.joints), arms.layout, 15)

    classes = {it: list(with_legs_of(it, TRAINED)) for it in ("march", "squat")}
    model = train(classes | {"clap": takes("clap", TRAINED)}, descriptor)
    marching, clapping = list(with_legs_of("march", STRANGERS)), takes("clap", STRANGERS)
    assert set(labels(model, marching)) == {"march"}
    assert set(labels(model, without(LEGS, marching))) == {None}
    assert set(labels(model, without(LEGS, clapping))) == {"clap"}
    mixed = [*without(LEGS, clapping[:3]), *marching[:2], *without(LEGS, clapping[:1])]
    assert model.predict(mixed).tolist() == ["clap"] * 3 + ["march"] * 2 + ["clap"]


@pytest.mark.parametrize("descriptor", DESCRIPTORS)
@pytest.mark.parametrize("action", ["kick", "wave"])
def test_one_action_is_enough(descriptor, action):
    model = train({action: takes(action, TRAINED)}, descriptor)
    others = [it for it in mannequin.ACTIONS if it != action]
    assert np.mean(np.equal(labels(model, takes(action, STRANGERS)), action)) >= 0.9
    taken = np.equal(labels(model, mannequin.labelled_clips(4, others)[0]), action)
    # To KSC, a jumping jack is a wave with both arms, and scores about at the threshold.
    assert np.mean(taken) <= (0.15 if descriptor == "ksc" else 0.1)


def loosely_cut(action, person):
    """One to five repetitions, with idle time between and around them."""
    times, pause = 1 + person % 5, 3 * (person % 3) / 2
    return mannequin.perform([action] * times, person, pause=pause).clip(noise=0.005)


@pytest.mark.parametrize("loose_in_training", [False, True])
def test_repetitions_and_idle_time_change_no_label(loose_in_training):
    def neat(action, person):
        return takes(action, [person])[0]

    trained, tested = (loosely_cut, neat) if loose_in_training else (neat, loosely_cut)
    model = train({it: [trained(it, person) for person in TRAINED] for it in mannequin.ACTIONS})
    right = [
        model.recognize(tested(action, person)).label == action
        for action in mannequin.ACTIONS
        for person in STRANGERS
    ]
    assert np.mean(right) >= 0.95


def test_the_number_of_repetitions_counts_where_the_labels_call_for_it():
    def kicks(times, people):
        return [mannequin.perform(["kick"] * times, it, pause=0).clip(noise=0.005) for it in people]

    model = Recognizer().fit([*kicks(1, TRAINED), *kicks(2, TRAINED)], [1] * 5 + [2] * 5)
    for times in (1, 2):
        assert set(model.predict(kicks(times, STRANGERS))) == {times}
