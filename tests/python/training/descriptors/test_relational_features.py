"""The features themselves: against the oracle, under symmetries, and from damaged states."""

from functools import cache

import numpy as np
import pytest
from scipy.spatial.transform import Rotation
from sklearn.linear_model import RidgeClassifier
from sklearn.pipeline import make_pipeline

from anyview import Clip, InputError, Layout, Recognizer, Relational, mannequin
from anyview.layouts import BODIES
from anyview.layouts.layout import TORSO
from anyview.training.descriptors.base import describe
from oracles import relational as oracle
from samples import new_clip, training_set, uneven_clip, with_joints, without_up

every_layout = pytest.mark.parametrize("layout", BODIES)
EVEN, SIDED = 10240, 1280


@cache
def fitted(layout="kinect20"):
    return Relational().fit(training_set(layout)[0])


def features(clip):
    return fitted(clip.layout.name).transform([clip])[0]


def distance(a, b):
    return np.linalg.norm(a - b)


def travelling(clip):
    return with_joints(
        clip, clip.joints + np.outer(clip.times % 1000, [0.4, 0.1, -0.2])[:, None], up=clip.up
    )


@every_layout
@pytest.mark.parametrize("up", [None, "y", "z"])
def test_matches_the_oracle(layout, up, isa):
    clip = travelling(uneven_clip(layout))
    clip = with_joints(clip, clip.joints, up=up)
    assert distance(features(clip), oracle.features(clip, fitted(layout).state_)) < 2e-4


@pytest.mark.parametrize("frames", [1, 2, 5, 32, 33, 2000])
def test_matches_the_oracle_at_any_length(frames, isa):
    clip = mannequin.perform("kick", fps=1500).clip(noise=0.005)
    kept = np.linspace(600, len(clip) - 1, frames).astype(int)
    clip = Clip(clip.joints[kept], clip.layout, times=clip.times[kept] + np.arange(frames) / 1e3)
    assert distance(features(clip), oracle.features(clip, fitted().state_)) < 2e-4


@every_layout
@pytest.mark.parametrize("scale", [1e-3, 1, 1e3])
def test_without_up_any_rotation_shift_and_scale_change_nothing(layout, scale):
    clip = without_up(travelling(new_clip(layout)))
    upside_down = np.diag([1, -1, -1])
    for turn in [upside_down, *Rotation.random(3, random_state=0).as_matrix()]:
        moved = with_joints(clip, scale * (clip.joints @ turn + [3, -5, 2]))
        assert distance(features(moved), features(clip)) < 1e-3


@every_layout
def test_a_mirror_changes_only_the_sign_of_the_sided_block(layout):
    clip = new_clip(layout, "kick")
    partner = dict(clip.layout.pairs) | {right: left for left, right in clip.layout.pairs}
    order = [clip.layout.names.index(partner.get(name, name)) for name in clip.layout.names]
    expected = features(clip)
    expected[EVEN : EVEN + SIDED] *= -1
    assert np.linalg.norm(expected[EVEN : EVEN + SIDED]) > 0.05
    mirrored = features(with_joints(clip, clip.joints[:, order] * [-1, 1, 1], up="y"))
    assert distance(mirrored, expected) < 1e-3


@every_layout
def test_pace_changes_only_the_paced_block(layout):
    clip = new_clip(layout)
    usual, fast = features(clip), features(Clip(clip.joints, layout, times=clip.times / 3, up="y"))
    assert distance(usual[: EVEN + SIDED], fast[: EVEN + SIDED]) < 1e-4
    assert distance(usual, fast) > 0.05


def test_frame_rate_matters_less_than_the_performer():
    fine = mannequin.perform("wave", 3, fps=120).clip()
    coarse = Clip(fine.joints[::8], fine.layout, times=fine.times[::8], up="y")
    other = mannequin.perform("wave", 4, fps=120).clip()
    same = features(fine[: 8 * len(coarse) - 7])
    assert distance(same, features(coarse)) < 0.5 * distance(same, features(other))


def test_a_full_turn_keeps_steady_axes():
    clip = new_clip(action="wave")
    turns = Rotation.from_rotvec(np.outer(np.linspace(0, 2 * np.pi, len(clip)), [0, 1, 0]))
    spin = clip.joints @ turns.as_matrix()
    jitter = np.random.default_rng(0).normal(0, 0.002, (5, *spin.shape))
    first, *others = (features(with_joints(clip, spin + noise)) for noise in jitter)
    assert max(distance(first, other) for other in others) < 0.1


@pytest.mark.parametrize(
    ("layout", "head", "hand", "ankle"),
    [
        ("blazepose33", "nose", "left_index", "left_ankle"),
        ("vnect21", "head_top", "left_hand", "left_ankle"),
        ("kinect20", "head", "left_hand", "left_ankle"),
        ("kinect25", "head", "left_hand", "left_ankle"),
        ("openni15", "head", "left_hand", "left_foot"),
        ("h36m17", "head", "left_wrist", "left_ankle"),
        ("coco17", "nose", "left_wrist", "left_ankle"),
    ],
)
def test_landmarks_are_found_in_the_tree(layout, head, hand, ankle):
    left = ["left_shoulder", "left_elbow", hand, "left_hip", "left_knee", ankle]
    found = [BODIES[layout].body_names[a] for a, _ in fitted(layout).state_["landmarks"][2:]]
    assert found == [head, *left, *(name.replace("left", "right") for name in left)]


def test_a_layout_with_no_head_elbows_or_legs():
    parents = dict.fromkeys(TORSO, "hip_centre")
    parents |= {"left_hand": "left_shoulder", "right_hand": "right_shoulder"}
    layout, actions = Layout("bust", list(parents), parents), ["clap", "punch", "wave"]
    model = Recognizer().fit(*mannequin.labelled_clips(4, actions, layout=layout))
    assert model.score(*mannequin.labelled_clips(4, actions, layout=layout, seed=50)) == 1


def test_works_in_a_pipeline():
    pipeline = make_pipeline(Relational(units=256), RidgeClassifier(0.1)).fit(*training_set())
    assert pipeline.score(*training_set(seed=50, heading=90)) == 1


def test_only_a_few_actions_of_given_bodies_get_half_the_units():
    def units(clips, labels, **settings):
        model = Recognizer(Relational(**settings)).fit(clips, labels)
        return len(model._native.floats(1, "unit_weights")) // 7

    clips, labels = training_set()
    assert (units(clips, labels), units(clips, labels, units=512)) == (1024, 512)
    assert units([*clips * 42][:42], np.arange(42) % 21) == 2048
    assert units(*mannequin.labelled_clips(2, ["wave", "clap"], layout="blazepose75")) == 2048
    filmed = [with_joints(clip, clip.joints, up=clip.up) for clip in clips]
    for clip in filmed:
        clip.pose_source = {"max_fps": 15}
    assert units(filmed, labels) == 2048


@pytest.mark.parametrize(
    "setting",
    [
        {"units": "many"},
        {"units": 0},
        {"units": 100},
        {"units": 2**20},
        {"units": 32.0},
        {"sides": "left"},
        {"pace": None},
        {"shrinkage": 0},
        {"C": np.nan},
        {"random_state": -1},
    ],
    ids=str,
)
def test_bad_settings_are_named(setting):
    with pytest.raises(InputError, match=next(iter(setting))):
        Recognizer(Relational(**setting)).fit(*training_set())


@pytest.mark.parametrize(
    ("entry", "damage"),
    [
        ("landmarks", lambda values: values + 20),
        ("landmarks", lambda values: values.ravel()[1:]),
        ("channels.operations", lambda values: values[1:]),
        ("channels.operations", lambda values: values[::-1]),
        ("channels.operations", lambda values: np.add(values, 1)),
        ("channels.outputs", lambda values: values[1:]),
        ("channels.outputs", lambda values: np.add(values, 5000)),
        ("channels.images", lambda values: 1),
        ("channels.scale", lambda value: 5000),
        ("unit_pairs", lambda value: 0),
        ("sided_pairs", lambda value: 129),
        ("paced_pairs", lambda value: -1),
        ("unit_inputs", lambda values: values + 1000),
        ("unit_inputs", lambda values: values[1:]),
        ("unit_weights", lambda values: values[1:]),
        ("unit_weights", lambda values: values * np.nan),
        ("pace_limits", lambda values: values + np.inf),
        ("pace_limits", lambda values: np.tile(values, 2)),
        ("hidden_joints", lambda values: np.array([20])),
        ("hidden_joints", lambda values: np.arange(20)),
    ],
)
def test_a_damaged_state_is_refused(entry, damage):
    state = fitted().state_
    with pytest.raises(InputError, match=entry):
        describe(state | {entry: damage(state[entry])}, [new_clip()], 1)
