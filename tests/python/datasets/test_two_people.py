import numpy as np

import anyview
from anyview import datasets, evaluation, mannequin
from anyview.mannequin import INTERACTIONS


def write_ntu(path, people):
    lines = [str(len(people[0]))]
    for frame in zip(*(it.joints for it in people), strict=True):
        lines.append(str(len(frame)))
        for identity, joints in enumerate(frame):
            lines += [str(identity), "25", *(f"{x} {y} {z + 3}" + " 0" * 9 for x, y, z in joints)]
    path.write_text("\n".join(lines))
    return path


def test_ntu_files_keep_their_second_body(tmp_path):
    def take(action, seed):
        people = mannequin.interact(action, seed).scene("kinect25").people
        return write_ntu(tmp_path / f"{action}{seed}.skeleton", people)

    paths, labels = (
        [take(it, seed) for it in INTERACTIONS for seed in range(3)],
        np.repeat(INTERACTIONS, 3),
    )
    new = take("push", 9)
    scene = anyview.read_scene(new)
    np.testing.assert_array_equal(anyview.read_clip(new).joints, scene.people[0].joints)
    model = anyview.Recognizer().fit(paths, labels)
    assert model.recognize(new) == model.recognize(scene)
    assert model.recognize(new).label == "push"
    ksc = anyview.Recognizer("ksc").fit(paths, labels)
    assert ksc.recognize(new) == ksc.recognize(scene.people[0])


def test_sbu_is_read_in_metres_with_its_folds(tmp_path):
    scene = mannequin.interact("handshake").scene("openni15")
    metres = np.stack([it.joints for it in scene.people], axis=1) + np.array([0, -1, 3])
    shares = ((metres - (1.28, 0.96, 0)) / (-2.56, -1.92, 1.28)).reshape(len(scene), -1)
    for pair in ("s01s02", "s02s03"):
        (folder := tmp_path / pair / "05" / "001").mkdir(parents=True)
        np.savetxt(folder / "skeleton_pos.txt", np.c_[range(len(scene)), shares], delimiter=",")
    data = datasets.load(tmp_path)
    assert (data.labels, data.subjects) == (["shaking hands"] * 2, ["s01s02", "s02s03"])
    np.testing.assert_allclose(data.clips[0].people[1].joints, metres[:, 1], atol=1e-5)
    assert ["s01s02" in split for split in data.splits] == [False, True, True, True, True]


def test_events_are_evaluated_on_recordings_of_two(tmp_path):
    rows = ["path,label,start,end,subject"]
    for seed in range(3):
        take = mannequin.interact(["push", "handshake"] * 2, seed, pause=1.5)
        first, second = take.scene(noise=0.005).people
        anyview.write_clip(anyview.Scene([first, second[15:]]), tmp_path / f"{seed}.npz")
        rows += [f"{seed}.npz,{label},{start},{end},{seed}" for start, end, label in take.ranges]
    (tmp_path / "ranges.csv").write_text("\n".join(rows))
    report = evaluation.evaluate_events(tmp_path / "ranges.csv", thresholds=[])
    assert [sum(bool(it.finding) for it in each.ranges) for each in report.recordings] == [4] * 3


def test_sbu_accuracy(data_dir):
    report = evaluation.evaluate(data_dir / "sbu")
    assert len(report.predictions) == 282
    assert np.mean([it.label == it.predicted for it in report.predictions]) >= 0.965
