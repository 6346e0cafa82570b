"""Actions between two people, from skeletons."""

import pickle
import tracemalloc
from dataclasses import FrozenInstanceError, asdict, replace

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

import anyview
from anyview import Clip, InputError, NoPersonError, Scene, _core, mannequin
from anyview.clips.scene import each_pair, main_pair
from anyview.mannequin import INTERACTIONS


def scene_of(actions, seed, heading=0, layout="kinect20", **options):
    return mannequin.interact(actions, seed, **options).scene(layout, heading=heading, noise=0.005)


def changed(scene, change, **options):
    return Scene(Clip(change(it.joints), it.layout, 15, **options) for it in scene.people)


TRAINING = [scene_of(action, seed) for action in INTERACTIONS for seed in range(4)]
LABELS = [action for action in INTERACTIONS for _ in range(4)]
NEW = [scene_of(action, 9, heading=70) for action in INTERACTIONS]
ALONE = mannequin.labelled_clips(4, ["kick", "wave"])


@pytest.fixture(scope="module")
def pairs():
    return anyview.Recognizer().fit(TRAINING, LABELS)


@pytest.fixture(scope="module")
def mixed():
    return anyview.Recognizer().fit(TRAINING + ALONE[0], LABELS + ALONE[1])


def beside(first, second, metres):
    a, b = (mannequin.perform(it, 20 + at).clip()[:24] for at, it in enumerate((first, second)))
    return Scene([a, Clip(b.joints + np.array([metres, 0, 0]), b.layout, 15, up="y")])


def test_new_people_are_recognised_from_a_new_angle(pairs):
    assert [pairs.recognize(scene).label for scene in NEW] == list(INTERACTIONS)
    assert pairs.predict(NEW).tolist() == list(INTERACTIONS)
    assert pairs.recognize(scene_of("push", 9, layout="blazepose33")).label == "push"
    assert pairs.held_out_predictions_.tolist() == LABELS


@pytest.mark.parametrize(
    "change",
    [
        lambda scene: Scene(scene.people[::-1]),
        lambda scene: changed(scene, lambda x: x @ Rotation.random(random_state=1).as_matrix()),
        lambda scene: changed(scene, lambda x: 1000 * x + 500),
        lambda scene: changed(scene, lambda x: x * (-1, 1, 1), up="y"),
    ],
    ids=["order", "camera", "unit", "left-handed axes"],
)
def test_what_does_not_count(pairs, change):
    expected = pairs.decision_function(NEW)
    np.testing.assert_allclose(pairs.decision_function(list(map(change, NEW))), expected, atol=0.01)


def test_unrelated_neighbours_are_refused(pairs):
    idle = [scene_of("background", seed) for seed in range(3)]
    busy = [beside(*both, 1.1) for both in [("wave", "wave"), ("punch", "bow"), ("clap", "squat")]]
    assert [pairs.recognize(scene).label for scene in idle + busy] == [None] * 6


def test_what_lies_between_the_bodies_counts(pairs):
    first, second = NEW[0].people
    away = second.joints[0, 0] - first.joints[0, 0]
    back_to_back = Scene([first, Clip(second.joints - 2 * away, second.layout, 15, up="y")])
    assert pairs.recognize(back_to_back).label is None


def test_keypoints_without_depth():
    def flat(scene):
        return changed(scene, lambda x: x[..., :2] * (100, -100) + 300)

    model = anyview.Recognizer().fit(list(map(flat, TRAINING)), LABELS)
    found = [
        model.recognize(flat(scene_of(action, 9, heading=15))).label for action in INTERACTIONS
    ]
    assert found == list(INTERACTIONS)


def test_one_model_holds_actions_of_one_and_of_two(mixed):
    wave = mannequin.perform("wave", 9).clip()
    examples = [NEW[0], wave, beside("background", "kick", 3), NEW[2]]
    expected = ["handshake", "wave", "kick", "push"]
    assert mixed.classes_.tolist() == ["handshake", "high_five", "kick", "push", "wave"]
    assert [mixed.recognize(it).label for it in examples] == expected
    assert mixed.predict(examples).tolist() == expected
    assert mixed.predict([wave, ALONE[0][0]]).tolist() == ["wave", "kick"]


def test_a_model_of_one_person_judges_each_person_of_a_scene():
    model = anyview.Recognizer().fit(*ALONE)
    scene = beside("background", "kick", 3)
    assert model.recognize(scene) == model.recognize(scene.people[1])
    with pytest.raises(InputError, match="no action between two"):
        model.stream(people=2)


def test_a_lone_person_in_an_action_of_two_is_left_out():
    with pytest.warns(UserWarning, match="left out.*handshake 0"):
        model = anyview.Recognizer().fit([*TRAINING[:4], TRAINING[0].people[0]], LABELS[:1] * 5)
    assert model.recognize(NEW[0]).label == "handshake"


def test_background_serves_both_parts():
    idle = [scene_of("background", seed) for seed in range(3)]
    labels = LABELS[:4] + ALONE[1] + ["background"] * 3
    model = anyview.Recognizer().fit(TRAINING[:4] + ALONE[0] + idle, labels)
    assert model.classes_.tolist() == ["background", "handshake", "kick", "wave"]
    still = scene_of("background", 9)
    assert model.predict([still, still.people[0], NEW[0]]).tolist() == [
        *["background"] * 2,
        "handshake",
    ]


def test_segments_name_the_two_among_four(mixed):
    take = mannequin.interact(INTERACTIONS, 11, pause=1.5, bystanders=2)
    people = take.scene(heading=50, noise=0.005).people
    found = mixed.segment(Scene([people[2], people[1], people[3], people[0]]))
    assert [(it.label, it.person, it.partner) for it in found] == [
        (it, 1, 3) for it in INTERACTIONS
    ]
    for segment, truth in zip(found, take.ranges, strict=True):
        assert (segment.start, segment.end) == pytest.approx(truth[:2], abs=0.7)
    assert pickle.loads(pickle.dumps(found[0])).partner == 3


def test_a_partner_is_part_of_a_segment(pairs):
    (found,) = pairs.segment(scene_of("push", 9, pause=1.5))
    assert found != replace(found, partner=2)
    assert asdict(found)["partner"] == 1
    with pytest.raises(FrozenInstanceError):
        found.partner = 2


def test_two_who_stand_far_apart_still_have_depth(mixed):
    scene = beside("wave", "background", 25)
    assert mixed.recognize(scene).label == "wave"
    assert all(it.partner is None for it in mixed.segment(scene))


@pytest.mark.parametrize("place", [(25, 0, 0), (500, 0, 0), (0, 0, 120)])
def test_a_distant_bystander_changes_nothing(mixed, place):
    two = scene_of("push", 9, pause=1.5).people
    distant = Clip(two[0].joints[[0] * len(two[0])] + np.array(place), "kinect20", 15, up="y")
    assert mixed.segment(Scene([*two, distant])) == mixed.segment(Scene(two))
    assert mixed.recognize(Scene([two[0], distant])).label is None
    both = two[0].joints[0], distant.joints[0]
    assert mixed.stream(people=2).push(both, 0).status == "nobody"


def visitors(couples, rounds=1):
    """Each couple comes for one push in each round."""
    two = scene_of("push", 9, pause=1.5).people
    starts = 10.0 * np.arange(couples * rounds).reshape(rounds, couples).T
    return Scene(
        Clip(np.vstack([it.joints] * rounds), "kinect20", times=np.add.outer(own, it.times).ravel())
        for own in starts
        for it in two
    )


@pytest.mark.parametrize("rounds", [1, 2])
@pytest.mark.parametrize("from_file", [False, True])
def test_only_people_who_meet_are_looked_at(pairs, rounds, from_file, tmp_path, monkeypatch):
    scene, calls, segment_scene = visitors(6, rounds), [], _core.segment_scene
    if from_file:
        anyview.write_clip(scene, tmp_path / "hall.npz")
        scene = anyview.read_scene(tmp_path / "hall.npz")
    monkeypatch.setattr(_core, "segment_scene", lambda *it: calls.append(1) or segment_scene(*it))
    found = [(it.label, it.start // 10, it.person, it.partner) for it in pairs.segment(scene)]
    assert found == [("push", at, at % 6 * 2, at % 6 * 2 + 1) for at in range(6 * rounds)]
    assert len(calls) == 6 * rounds
    assert sum(len(clips[0]) for *_, clips in each_pair(scene.people)) == len(scene)


def test_a_scene_takes_no_room_for_absence():
    tracemalloc.start()
    scene = visitors(40)
    pair, (_, peak) = main_pair(scene), tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 10 * pair.people[0].joints.nbytes
    assert len(pair.people[1]) == len(scene)


def test_those_who_act_stand_for_a_scene_though_a_bystander_is_nearer(pairs):
    first, second, idle = scene_of("handshake", 13, bystanders=1).people
    nearer = Clip(idle.joints + np.array([0.4, 0, 0]), idle.layout, 15, up="y")
    assert pairs.recognize(Scene([nearer, first, second])).label == "handshake"
    assert nearer in main_pair(Scene([nearer, first, second]), with_first=True).people


def test_a_stream_finds_what_segment_finds(pairs, mixed):
    scene = scene_of(INTERACTIONS, 12, pause=1.5)
    frames = list(zip(*(it.joints for it in scene.people), strict=True))
    for model, stream in ((pairs, pairs.stream(up="y")), (mixed, mixed.stream(up="y", people=2))):
        updates = [*map(stream.push, frames, scene.times), stream.finish()]
        ends = [it[1:5] for update in updates for it in update.events if it.kind == "end"]
        assert ends == [(it.label, it.start, it.end, it.score) for it in model.segment(scene)]
        assert [label for label, *_ in ends] == list(INTERACTIONS)


def test_a_stream_passes_over_people_who_are_far_apart_or_missing(pairs):
    first, second = (it.joints[0] for it in NEW[0].people)
    stream = pairs.stream(up="y")
    pushes = [(first, second + 10), (first, None), None, (first, second)]
    statuses = [stream.push(both, at / 15).status for at, both in enumerate(pushes)]
    assert statuses == ["nobody"] * 3 + ["too_short"]
    with pytest.raises(InputError, match="two people"):
        stream.push(first, 1)


def test_models_are_saved_whole(pairs, mixed, tmp_path):
    for model in (pairs, mixed):
        model.save(tmp_path / "model.anyview")
        loaded = anyview.load(tmp_path / "model.anyview")
        assert loaded.layout_ == "kinect20"
        np.testing.assert_array_equal(loaded.decision_function(NEW), model.decision_function(NEW))
        loaded.threshold_ = 1
        assert pickle.loads(pickle.dumps(loaded)).recognize(NEW[0]).label is None


def test_a_model_of_two_refuses_one_person(pairs):
    person = NEW[0].people[0]
    for call in (pairs.recognize, pairs.segment, lambda clip: pairs.predict([clip])):
        with pytest.raises(InputError, match="only actions between two"):
            call(person)
    later = Clip(person.joints, person.layout, times=person.times + 60, up="y")
    with pytest.raises(NoPersonError, match="both people"):
        pairs.recognize(Scene([person, later]))
    with pytest.raises(NoPersonError, match=r"apart: .* both people"):
        anyview.Recognizer().fit(
            [*TRAINING, Scene([person, later], name="apart")], [*LABELS, "push"]
        )


def test_hidden_legs_and_lost_frames(pairs):
    def damaged(joints):
        joints = joints.copy()
        joints[:, [13, 14, 15, 17, 18, 19]] = joints[::3] = np.nan
        return joints

    scenes = [Scene([it.people[0], changed(it, damaged, up="y").people[1]]) for it in NEW]
    assert [pairs.recognize(scene).label for scene in scenes] == list(INTERACTIONS)


@pytest.mark.parametrize("descriptor", ["ksc", "larp"])
def test_descriptors_of_one_person_refuse_scenes(descriptor):
    with pytest.raises(InputError, match="takes no scenes"):
        anyview.Recognizer(descriptor).fit(TRAINING, LABELS)
    model = anyview.Recognizer(descriptor).fit(*ALONE)
    for call in (model.recognize, model.segment, lambda scene: model.predict([scene])):
        with pytest.raises(InputError, match="takes no scenes"):
            call(NEW[0])


def test_every_instruction_set_gives_the_same_margins(pairs, isa):
    margins = pairs.decision_function(NEW)
    _core.use_isa("baseline")
    np.testing.assert_allclose(margins, pairs.decision_function(NEW), atol=0.01)
