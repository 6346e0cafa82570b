"""Layouts of one's own: every joint of the tree counts, and the tree need not be a person's."""

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

import anyview
from anyview import Clip, InputError, Layout, Recognizer
from anyview.layouts import BUILT_IN
from samples import new_clip, takes, train, turned, without_up

TRAINED, STRANGERS = range(5), range(100, 108)
THERE_AND_BACK = np.sin(np.linspace(0, np.pi, 30)) ** 2

DOG = {"chest": "rump", "head": "chest", "tail": "rump", "tail_tip": "tail"}
DOG |= {
    f"{side}_{end}_paw": top
    for side in ("left", "right")
    for end, top in (("front", "chest"), ("hind", "rump"))
}
DOG_BONES = [(0, 0, 6), (0, 2, 2), (0, 1, -2), (0, 1, -2), *[(1, -5, 0)] * 2, *[(-1, -5, 0)] * 2]
# Each action swings some bones about an axis.
DOG_ACTIONS = {
    "wag": (["tail", "tail_tip"], "y"),
    "paw": (["left_front_paw"], "x"),
    "sniff": (["head"], "x"),
}
TONGS = {"jaw_a": "hinge", "jaw_b": "hinge", "grip": "hinge"}
TONGS_BONES = [(1, 0, 5), (-1, 0, 5), (0, 1, -4)]
TONGS_ACTIONS = {"open": (["jaw_a"], "y"), "tip": (list(TONGS), "x"), "twist": (list(TONGS), "z")}
STICK_ACTIONS = {
    "raise": (["middle", "tip"], "x"),
    "bend": (["tip"], "y"),
    "sweep": (["middle", "tip"], "y"),
}
THINGS = {
    "dog": ("rump", DOG, DOG_BONES, DOG_ACTIONS),
    "tongs": ("hinge", TONGS, TONGS_BONES, TONGS_ACTIONS),
    "stick": ("end", {"middle": "end", "tip": "middle"}, [(0, 0, 3)] * 2, STICK_ACTIONS),
}


def performed(thing, action, seed):
    root, parents, bones, actions = THINGS[thing]
    random, (moving, axis) = np.random.default_rng(seed), actions[action]
    swing = Rotation.from_euler(axis, THERE_AND_BACK[:, None] * random.uniform(0.8, 1.2))
    points = {root: np.tile([0.0, 5, 0], (30, 1))}
    for (name, parent), bone in zip(parents.items(), bones, strict=True):
        bone = np.multiply(bone, random.uniform(0.9, 1.1))
        points[name] = points[parent] + (swing.apply(bone) if name in moving else bone)
    joints = np.stack(list(points.values()), axis=1) + random.normal(0, 0.03, (30, len(points), 3))
    clip = Clip(joints, Layout(thing, list(points), parents), fps=random.uniform(15, 25))
    return turned(clip, Rotation.from_euler("y", random.uniform(0, 7)))


@pytest.mark.parametrize("thing", THINGS)
def test_an_animal_or_a_tool_trains_refuses_streams_and_saves(thing, tmp_path):
    *actions, untrained = THINGS[thing][3]
    train({it: [performed(thing, it, seed) for seed in TRAINED] for it in actions}).save(
        tmp_path / "m"
    )
    model = anyview.load(tmp_path / "m")
    for action, label in (*zip(actions, actions, strict=True), (untrained, None)):
        assert {model.recognize(performed(thing, action, it)).label for it in STRANGERS} == {label}
    once = performed(thing, actions[0], 100)
    thrice = Clip(np.tile(once.joints, (3, 1, 1)), once.layout, fps=20, up="y")
    assert [it.label for it in model.segment(thrice)] == [actions[0]] * 3
    with pytest.raises(InputError, match="no limb in common"):
        model.recognize(new_clip())


def test_without_up_no_rotation_of_an_animal_matters():
    model = train(
        {it: [without_up(performed("dog", it, seed)) for seed in TRAINED] for it in DOG_ACTIONS}
    )
    clip = without_up(performed("dog", "wag", 100))
    rolled = turned(clip, Rotation.random(random_state=0), None)
    np.testing.assert_allclose(*model.decision_function([clip, rolled]), atol=2e-3)


def test_fingers_tell_apart_two_actions_of_the_same_arm():
    body = BUILT_IN["kinect20"]
    fingers = {f"{side}_finger_{k}": f"{side}_hand" for side in ("left", "right") for k in range(3)}
    layout = Layout("fingered", [*body.names, *fingers], {**body.parents, **fingers})

    def waves(people, is_open):
        for clip in takes("wave", people):
            at = dict(zip(body.names, clip.joints.swapaxes(0, 1), strict=True))
            onward = {side: at[f"{side}_hand"] - at[f"{side}_wrist"] for side in ("left", "right")}
            tips = [
                at[hand] + onward[hand.split("_")[0]] * (0.8 if is_open else -0.4)
                for hand in fingers.values()
            ]
            yield Clip(
                np.hstack([clip.joints, np.stack(tips, axis=1)]), layout, times=clip.times, up="y"
            )

    model = train({"open": list(waves(TRAINED, True)), "fist": list(waves(range(5, 10), False))})
    for label in ("open", "fist"):
        assert {model.recognize(it).label for it in waves(STRANGERS, label == "open")} == {label}


def test_the_largest_tree_trains():
    parents = {f"j{k}": f"j{(k - 1) // 2}" for k in range(1, 256)}
    layout, random = Layout("tree", ["j0", *parents], parents), np.random.default_rng(0)
    pose, *ways = random.normal(size=(3, 256, 3))
    clips = [
        Clip(pose + THERE_AND_BACK[:, None, None] * way * size, layout, fps=20)
        for size in (0.4, 0.5, 0.45)
        for way in ways
    ]
    assert Recognizer().fit(clips[:4], [0, 1] * 2).predict(clips[4:]).tolist() == [0, 1]
