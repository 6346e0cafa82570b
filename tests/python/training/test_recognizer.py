"""The contract that every descriptor keeps."""

import filecmp
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.transform import Rotation
from sklearn import config_context
from sklearn.base import clone, is_classifier
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, GroupKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

import anyview
from anyview import Clip, InputError, NoPersonError, Recognizer
from anyview.layouts import BODIES
from samples import ACTIONS, DESCRIPTORS, new_clip, trained, training_set, with_joints, without_up

every_descriptor = pytest.mark.parametrize("descriptor", DESCRIPTORS)


@every_descriptor
def test_recognises_new_people_from_a_new_angle(descriptor, isa):
    clips, labels = training_set(seed=1, heading=100)
    assert trained(descriptor).score(clips, labels) >= 0.95


@every_descriptor
@pytest.mark.parametrize("layout", BODIES)
@given(
    turn=st.tuples(*[st.floats(-4, 4)] * 3),
    shift=st.tuples(*[st.floats(-5, 5)] * 3),
    scale=st.sampled_from([1e-3, 0.4, 1, 1000]),
)
def test_rotation_shift_and_scale_change_no_score(descriptor, layout, turn, shift, scale):
    clip = without_up(new_clip(layout))
    moved = with_joints(
        clip, scale * (clip.joints @ Rotation.from_rotvec(turn).as_matrix() + shift)
    )
    before, after = trained(descriptor, layout).decision_function([clip, moved])
    assert_allclose(after, before, atol=2e-3)


@every_descriptor
def test_the_clock_may_start_anywhere(descriptor):
    clip = new_clip()
    later = Clip(clip.joints, "kinect20", times=clip.times + 1.8e9, up=clip.up)
    assert_allclose(*trained(descriptor).decision_function([clip, later]), atol=1e-3)


@every_descriptor
def test_a_clip_scores_the_same_alone_and_anywhere_in_a_batch(descriptor, isa):
    model, clips = trained(descriptor), training_set()[0][:7]
    alone = [model.decision_function([clip])[0] for clip in clips]
    assert_allclose(model.decision_function(clips), alone, atol=1e-4)


@every_descriptor
def test_same_data_gives_the_same_file_on_any_number_of_threads(descriptor, tmp_path):
    for threads in (1, 3):
        Recognizer(descriptor, n_jobs=threads).fit(*training_set()).save(tmp_path / str(threads))
    assert filecmp.cmp(tmp_path / "1", tmp_path / "3", shallow=False)


@every_descriptor
def test_saved_and_pickled_models_answer_alike(descriptor, tmp_path):
    model, clip = trained(descriptor), new_clip()
    model.save(tmp_path / "moves.anyview")
    for copy in (anyview.load(tmp_path / "moves.anyview"), pickle.loads(pickle.dumps(model))):
        assert copy.recognize(clip) == model.recognize(clip)
        assert_array_equal(copy.decision_function([clip]), model.decision_function([clip]))
        assert_array_equal(copy.classes_, sorted(ACTIONS))


@every_descriptor
def test_odd_clips_give_finite_results(descriptor, isa):
    joints = new_clip().joints
    no_forearm, flat, one_joint = joints.copy(), joints * [1, 0, 0], np.full_like(joints, np.nan)
    no_forearm[:, 6] = no_forearm[:, 5]
    one_joint[:, 7] = joints[:, 7]
    glitch = joints.copy()
    glitch[5, 7] = 1e9
    still, point = np.repeat(joints[:1], 30, axis=0), np.ones_like(joints)
    cases = [
        joints[:1],
        joints[:2],
        still,
        no_forearm,
        flat,
        point,
        one_joint,
        joints * 1e-30,
        glitch,
    ]
    clips = [Clip(case, "kinect20", fps) for case in cases for fps in (1e-3, 15, 1e5)]
    model = trained(descriptor)
    assert np.isfinite(model.decision_function(clips)).all()
    assert all(0 <= model.recognize(clip).score <= 1 for clip in clips)


@every_descriptor
def test_missing_joints_and_frames_do_not_change_the_label(descriptor):
    random = np.random.default_rng(0)
    clips, labels = training_set(seed=1)
    damaged = []
    for clip in clips:
        joints = clip.joints.copy()
        joints[random.random(joints.shape[:2]) < 0.15] = np.nan
        joints[:, [0, 3, 15]] = np.nan
        joints[random.random(len(joints)) < 0.1] = 0
        damaged.append(with_joints(clip, joints))
    assert trained(descriptor).score(damaged, labels) >= 0.9


@every_descriptor
def test_one_clip_in_a_class_trains_with_a_warning(descriptor):
    clips = [new_clip(action=action) for action in ACTIONS]
    with pytest.warns(UserWarning, match="only one clip"):
        model = Recognizer(descriptor).fit(clips, ACTIONS)
    assert model.held_out_predictions_ is None
    assert [model.recognize(clip).label for clip in clips] == ACTIONS


@every_descriptor
def test_many_threads_share_one_model(descriptor):
    model, clips = trained(descriptor), training_set(seed=1)[0]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(model.recognize, clips)) == [model.recognize(clip) for clip in clips]


@pytest.mark.parametrize("pair", [(3, -7), (0.5, 2.0), (False, True), ("é =1", "走る")])
def test_labels_come_back_as_they_were_given(pair, tmp_path):
    clips, actions = training_set()
    labels = [pair[action == ACTIONS[0]] for action in actions]
    Recognizer().fit(clips, labels).save(tmp_path / "m")
    model = anyview.load(tmp_path / "m")
    assert model.predict(clips).tolist() == labels
    assert type(model.recognize(clips[0]).closest) is type(pair[0])
    assert_array_equal(model.classes_[(model.decision_function(clips) > 0).astype(int)], labels)


def test_works_with_scikit_learn():
    clips, labels = training_set()
    assert is_classifier(Recognizer())
    assert clone(Recognizer(anyview.KSC(samples=9))).get_params()["descriptor__samples"] == 9
    assert cross_val_score(Recognizer(), clips, labels, cv=2).min() > 0.8
    search = GridSearchCV(Recognizer(anyview.KSC()), {"descriptor__samples": [2, 12]}, cv=2)
    assert search.fit(clips, labels).score(clips, labels) == 1
    assert make_pipeline(anyview.KSC(), LinearSVC()).fit(clips, labels).score(clips, labels) == 1
    assert make_pipeline(Recognizer()).fit(clips, labels).predict(clips[:1])[0] == labels[0]


def test_only_groups_and_weights_are_routed_as_metadata():
    clips, labels = training_set()
    with config_context(enable_metadata_routing=True):
        model = Recognizer().set_fit_request(groups=True)
        routing = model.get_metadata_routing()
        assert routing.fit.requests == {"groups": True, "sample_weight": None}
        assert routing.predict.requests == routing.predict_proba.requests == {}
        assert routing.score.requests == {"sample_weight": None}
        assert anyview.KSC().get_metadata_routing().transform.requests == {}
        params = {"groups": np.arange(len(clips)) % 3}
        assert cross_val_score(model, clips, labels, cv=GroupKFold(3), params=params).min() > 0.8


@pytest.mark.parametrize("kind", [anyview.KSC, anyview.Relational])
def test_transformers_name_their_features_and_take_set_output(kind):
    transformer = kind().set_output(transform="default")
    features = transformer.fit_transform(training_set()[0])
    assert len(set(transformer.get_feature_names_out())) == features.shape[1]


@pytest.mark.parametrize("method", ["predict", "recognize", "save", "segment"])
def test_an_untrained_model_says_so(method):
    with pytest.raises(NotFittedError):
        getattr(Recognizer(), method)(new_clip())


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda c, y: (c, y[:-1]), "24 clips but 23 labels"),
        (lambda c, y: (c, ["background"] * 24), "at least one action"),
        (lambda c, y: ([], []), "at least one action"),
        (lambda c, y: (c, [None, *y[1:]]), "clip 0: a label must be"),
        (lambda c, y: (c, [1, *y[1:]]), "all text or all numbers"),
        (lambda c, y: (c, y, [1, 2]), "groups needs one entry"),
        (lambda c, y: (c[0], y), "put a single one in a list"),
        (lambda c, y: ([clip.joints for clip in c], y), r"clip 0: .*anyview\.Clip"),
    ],
)
def test_bad_training_sets(change, message):
    with pytest.raises(InputError, match=message):
        Recognizer().fit(*change(*training_set()))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"descriptor": "hog"}, "unknown descriptor"),
        ({"descriptor": anyview.KSC(samples=1)}, "'samples' must be from 2"),
        ({"descriptor": anyview.KSC(tvr="fast")}, "tvr must be"),
        ({"descriptor": anyview.LARP(bins=20)}, "half as many"),
        ({"descriptor": anyview.KSC(C=-1)}, "C must be"),
        ({"n_jobs": 0}, "n_jobs"),
    ],
)
def test_bad_settings(settings, message):
    with pytest.raises(InputError, match=message):
        Recognizer(**settings).fit(*training_set())


@pytest.mark.parametrize("value", [0, np.nan])
def test_an_empty_clip_is_named(value):
    empty = Clip(np.full((5, 20, 3), value), "kinect20", 15)
    with pytest.raises(NoPersonError, match="clip 1: nobody"):
        trained("ksc").predict([new_clip(), empty])
    empty.name = "porch"
    with pytest.raises(NoPersonError, match="porch: nobody"):
        trained("ksc").recognize(empty)


def test_a_clip_spoilt_after_it_was_made_is_refused():
    clip = new_clip()
    clip.times.setflags(write=True)
    clip.times[3] = -1
    with pytest.raises(InputError, match="out of order"):
        trained("ksc").recognize(clip)


def test_loading_and_recognising_import_nothing_heavy(tmp_path):
    trained(DESCRIPTORS[-1]).save(tmp_path / "m")
    anyview.write_clip(new_clip(), tmp_path / "take.npz")
    program = (
        "import sys, anyview; print(anyview.load('m').recognize('take.npz').closest,"
        "*{'sklearn', 'scipy', 'av', 'onnxruntime', 'matplotlib'} & set(sys.modules))"
    )
    assert subprocess.check_output(
        [sys.executable, "-c", program], cwd=tmp_path, text=True
    ).split() == [ACTIONS[0]]


def test_a_strange_pose_source_is_named():
    clips, labels = training_set()
    marked = [with_joints(clip, clip.joints, pose_source={"speed": 3}) for clip in clips]
    with pytest.raises(InputError, match=r"unknown options: \['speed'\]"):
        Recognizer("ksc").fit(marked, labels).predict(["new.mp4"])
