"""Scores, reasons and evidence."""

import json
from pathlib import Path

import numpy as np
import pytest

import anyview
from anyview import Clip, InputError, NoPersonError, Scene, mannequin
from anyview.layouts import BUILT_IN
from anyview.layouts.limbs import limbs_of
from samples import DESCRIPTORS, new_clip, takes, train, trained, training_set, with_joints
from swapped_limbs import named, swaps, with_limb_of

STORED = sorted((Path(__file__).parents[2] / "models").glob("*/*.anyview"))


@pytest.fixture(scope="module")
def model():
    return anyview.Recognizer().fit(*mannequin.labelled_clips(5))


@pytest.fixture(scope="module")
def mixed():
    scenes = [
        mannequin.interact(it, seed).scene() for it in ("push", "handshake") for seed in range(4)
    ]
    clips, labels = mannequin.labelled_clips(4, ["kick", "wave"])
    return anyview.Recognizer().fit(scenes + clips, ["push"] * 4 + ["handshake"] * 4 + labels)


def performed(action, **manner):
    return mannequin.perform(action, 99, **manner).clip(heading=40, noise=0.005)


def without(clip, *words):
    joints = clip.joints.copy()
    joints[:, [any(word in name for word in words) for name in clip.layout.names]] = np.nan
    return with_joints(clip, joints, up="y")


def test_a_swapped_limb_is_named_nine_times_in_ten(model):
    against, either_way = named(model, swaps("kinect20", seed=500))
    assert either_way >= 0.9
    assert against >= 0.85


@pytest.mark.parametrize("hand", ["left", "right"])
def test_the_arm_that_waves_is_the_reason_for_a_wave(model, hand):
    why = model.explain(performed("wave", hand=hand))
    assert (why.cause, why.label, next(iter(why.parts))) == ("recognised", "wave", f"{hand} arm")
    assert f"the {hand} arm speaks most for 'wave'." in why.reason
    assert f"next like '{list(why.scores)[1]}'" in why.reason


def test_the_moments_of_the_action_speak_for_it_and_an_intruder_against(model):
    wave, squat = performed("wave").joints, performed("squat", pace=3).joints
    why = model.explain(Clip(np.r_[wave, squat], "kinect20", 15, up="y"), "wave")
    assert [it.end for it in why.moments[:-1]] == [it.start for it in why.moments[1:]]
    assert min(why.moments, key=lambda it: it.evidence).end > len(wave) / 15
    assert max(why.moments, key=lambda it: it.evidence).end < len(wave) / 15


@pytest.mark.parametrize(("frames", "status"), [(1, "too_short"), (3, "too_short"), (6, "unknown")])
def test_too_short(model, frames, status):
    why = model.explain(performed("squat")[:frames], "squat")
    assert (why.cause, why.result.status) == ("too_short", status)
    assert f"it lasts {(frames - 1) / 15:.1f} s" in why.reason


def test_too_long(model):
    why = model.explain(performed(["wave", "squat", "bow"], pause=2))
    assert why.cause == "too_long"
    assert [it.label for it in why.stretches if it.found] == ["wave", "squat", "bow"]


def test_a_recording_in_which_nothing_was_considered_says_what_else_is_wrong(model, tmp_path):
    idle = without(performed("background", pause=5), "left_elbow", "left_wrist", "left_hand")
    why = model.explain(idle)
    assert (why.cause, why.stretches) == ("too_long", [])
    assert "does not show the left arm" in why.reason
    why.draw(tmp_path / "why.svg")
    assert "none was considered" in (tmp_path / "why.svg").read_text()


def test_a_needed_part_is_unseen():
    pairs = zip(takes("background", range(6)), takes("kick", range(6)), strict=True)
    *kicks, kick = (with_limb_of(idle, kick, "right leg") for idle, kick in pairs)
    model = train({"kick": kicks} | {it: takes(it, range(5)) for it in ("wave", "background")})
    why = model.explain(without(kick, "knee", "ankle", "foot"), "kick")
    assert (why.cause, why.scores["kick"]) == ("part_unseen", 0)
    assert "does not show the legs" in why.reason
    assert not {"left leg", "right leg"} & set(why.parts)
    assert model.explain(without(performed("wave"), "knee", "ankle", "foot")).cause == "recognised"

    why = model.explain(
        without(performed("wave"), "right_elbow", "right_wrist", "right_hand"), "wave"
    )
    assert why.cause == "part_unseen"
    assert "does not show the right arm, which 'wave'" in why.reason


def test_badly_tracked(model):
    clip, random = performed("clap"), np.random.default_rng(0)
    doubts = random.random(clip.joints.shape[:2]) > 0.6
    lost = model.explain(with_joints(clip, clip.joints, confidence=doubts, up="y"))
    shaky = model.explain(with_joints(clip, random.normal(clip.joints, 0.05), up="y"))
    assert (lost.cause, shaky.cause) == ("badly_tracked",) * 2
    assert "joints are lost or doubtful" in lost.reason
    assert "bones change length" in shaky.reason
    assert model.explain(without(clip, "hip", "shoulder", "spine", "head")).cause == "badly_tracked"


def test_another_action_is_too_close():
    twins = {"hello": takes("wave", range(8)), "goodbye": takes("wave", range(8))}
    why = train(twins | {"bow": takes("bow", range(8))}).explain(twins["hello"][0])
    assert why.cause == "too_close"
    assert "'hello'" in why.reason and "'goodbye'" in why.reason


def test_unlike_the_training_clips(model):
    why = trained("relational").explain(performed("wave"))
    assert (why.cause, why.result.status) == ("unlike", "unknown")
    assert "under the threshold of 0.3" in why.reason
    why = model.explain(performed("wave"), "squat")
    assert (why.cause, why.label, why.result.label) == ("unlike", "squat", "wave")
    assert "unlike the training clips of 'squat'" in why.reason and "like 'wave'" in why.reason


def test_a_count_of_zero_lists_what_was_turned_down(model):
    take = mannequin.perform(["squat"] * 3, 99, pause=2)
    recording, strict = take.clip(noise=0.005), model._snapshot()
    strict.threshold_ = 0.999
    why = strict.explain(recording)
    strict.threshold_ = 0.3
    assert not any(it.found for it in why.stretches)
    squats = [it for it in why.stretches if it.label == "squat"]
    for it, (start, end, _) in zip(squats, take.ranges, strict=True):
        assert start < (it.start + it.end) / 2 < end
        assert it.score == pytest.approx(model.recognize(recording.between(*it[:2])).score)
        assert f"({it.score:.2f})" in it.reason
    found = [it[:4] for it in strict.explain(recording).stretches if it.found]
    assert found == [(it.start, it.end, it.label, it.score) for it in model.segment(recording)]
    strict.threshold_ = 0.999
    assert {it.label for it in strict.explain(recording, "bow").stretches} == {"bow"}


@pytest.mark.parametrize("descriptor", DESCRIPTORS)
def test_scores_and_shares_agree_with_the_answers(descriptor):
    model = trained(descriptor)
    clips = [new_clip(action=it) for it in mannequin.ACTIONS] + [new_clip("coco17")[:3]]
    shares = model.predict_proba(clips)
    np.testing.assert_allclose(shares.sum(axis=1), 1)
    assert model.classes_[shares.argmax(axis=1)].tolist() == model.predict(clips).tolist()
    assert shares[range(4), range(4)].min() > 0.8
    for clip, row in zip(clips, shares, strict=True):
        why = model.explain(clip)
        assert why.result == model.recognize(clip)
        assert next(iter(why.scores.items())) == (why.result.closest, why.result.score)
        assert [*why.scores.values()] == sorted(why.scores.values(), reverse=True)
        scores = np.array([why.scores[label] for label in model.classes_])
        np.testing.assert_allclose(row * scores.sum(), scores, rtol=1e-4, atol=1e-12)
    assert model.predict_proba([]).shape == (0, 4)


@pytest.mark.parametrize("path", STORED, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_stored_models_explain(path):
    joints = np.fromfile(path.with_name("recording.f32"), "<f4").reshape(-1, 15, 3)
    model, clip = anyview.load(path), Clip(joints, "openni15", fps=15)[12:48]
    content = json.loads(json.dumps(model.explain(clip).to_dict(), allow_nan=False))
    assert (content["cause"], content["label"]) == ("recognised", "bow")
    assert content["parts"]["trunk"] > 1
    assert set(content["scores"]) == set(model.classes_)


def test_keypoints_without_depth_and_labels_that_are_numbers(tmp_path):
    def flat(clip):
        return with_joints(clip, clip.joints[..., :2] * (300, -300))

    clips, labels = mannequin.labelled_clips(4, ["squat", "wave"])
    model = anyview.Recognizer().fit(map(flat, clips), [int(it == "wave") for it in labels])
    why = model.explain(flat(mannequin.perform("wave", 9).clip()), "1")
    assert (why.cause, why.label, next(iter(why.parts))) == ("recognised", 1, "right arm")
    assert model.explain(flat(clips[-1]), 0).label == 0
    why.draw(tmp_path / "why.svg")
    joints = clips[0].joints
    rolled = with_joints(clips[0], joints[..., [2, 0, 1]], up="z")
    for clip in (flat(clips[0]), clips[0], rolled):
        heights = model.explain(clip)._still(0).bones[:, 0, 1]
        assert heights.argmin() + 1 == model.layout_.body_names.index("head")
    assert "right arm" in (tmp_path / "why.svg").read_text()


def test_two_people(mixed):
    scene = mannequin.interact("handshake", 9).scene(heading=50)
    why = mixed.explain(scene)
    assert (why.cause, why.label) == ("recognised", "handshake")
    assert set(list(why.parts)[:2]) == {"first person's right arm", "second person's right arm"}
    assert mixed.classes_[mixed.predict_proba([scene]).argmax()] == "handshake"

    idle, wave = performed("background")[:24], performed("wave")[:24]
    why = mixed.explain(Scene([with_joints(idle, idle.joints + np.array([3, 0, 0]), up="y"), wave]))
    assert (why.label, next(iter(why.parts))) == ("wave", "second person's right arm")
    with pytest.raises(InputError, match="'push' is between two people"):
        mixed.explain(wave, "push")


def test_stretches_of_two_people(mixed, tmp_path):
    strict = mixed._snapshot()
    strict.threshold_ = 0.9999
    why = strict.explain(mannequin.interact(["push", "handshake"], 9, pause=3).scene())
    assert [(it.label, it.found) for it in why.stretches if it.partner and it.score > 0.3] == [
        ("push", False),
        ("handshake", False),
    ]
    why.draw(tmp_path / "why.svg")
    assert "turned down" in (tmp_path / "why.svg").read_text()


def test_parts_come_from_the_tree():
    assert list(limbs_of(BUILT_IN["hand21"]))[-5:] == [
        *("thumb", "index finger", "middle finger", "ring finger", "pinky")
    ]
    parts = limbs_of(BUILT_IN["blazepose75"])
    assert len(parts["left hand"]) == 20
    assert set(parts["left hand thumb"]) < set(parts["left hand"]) - set(parts["left arm"])
    racket = anyview.Layout("racket", ["grip", "neck", "tip"], {"neck": "grip", "tip": "neck"})
    assert limbs_of(racket) == {"neck": [1], "tip": [2]}
    for layout in BUILT_IN.values():
        covered = {joint for joints in limbs_of(layout).values() for joint in joints}
        assert covered >= set(range(1, len(layout.body_names)))


def test_a_tree_of_ones_own_is_explained_by_its_branches():
    tree = {f"{it}_{at}": f"{it}_{at - 1}" if at else "hub" for it in "abc" for at in range(2)}
    layout, random = anyview.Layout("star", ["hub", *tree], tree), np.random.default_rng(0)
    rest = np.array([[0, 0, 0], *(axis * far for axis in np.eye(3) for far in (1, 2))]) + 1

    def bending(joint):
        joints = random.normal(rest, 0.02, (30, 7, 3))
        joints[:, joint] += np.sin(np.linspace(0, np.pi, 30))[:, None] * (0.5, 0.5, 0.5)
        return Clip(joints, layout, 15, up="y")

    model = train({name: [bending(at) for _ in range(4)] for name, at in (("one", 2), ("two", 6))})
    assert [next(iter(model.explain(bending(at)).parts)) for at in (2, 6)] == ["a", "c"]


def test_bad_input_is_named(model):
    with pytest.raises(InputError, match=r"no label 'Wave'; it has 'bow', 'clap'"):
        model.explain(new_clip(), "Wave")
    with pytest.raises(InputError, match="expected a Clip or a path"):
        model.explain(training_set()[0])
    with pytest.raises(NoPersonError):
        model.explain(Clip(np.zeros((9, 20, 3)), "kinect20", 15))
