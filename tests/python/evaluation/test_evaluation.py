import json
from dataclasses import replace
from typing import ClassVar

import numpy as np
import pytest
from sklearn.base import BaseEstimator
from sklearn.model_selection import GridSearchCV, GroupKFold
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC

from anyview import KSC, Clip, InputError, Recognizer, load, mannequin
from anyview.datasets import Dataset, Sample
from anyview.evaluation import PROTOCOLS, Confusion, evaluate, evaluate_events, make_folds
from anyview.evaluation.protocols import default_protocol
from anyview.evaluation.trials import trained_for
from anyview.recognition.answers import Result


def studio(people=3, cameras=3):
    samples = []
    for action in ("kick", "squat", "wave"):
        for person in range(1, people + 1):
            for camera in range(1, cameras + 1):
                clip = mannequin.perform(action, person).clip(heading=50 * camera, noise=0.005)
                clip.name = f"{action} {person} {camera}"
                samples.append(Sample(clip, action, str(person), str(camera)))
    return Dataset("studio", samples)


STUDIO = studio()


class Spy(BaseEstimator):
    """Another library's estimator. It notes what it is shown, and calls everything a kick."""

    descriptor, n_jobs = "spy", 1
    seen: ClassVar[list] = []

    def fit(self, clips, labels, groups=None):
        self.trained_on = {clip.name for clip in clips}
        return self

    def predict(self, clips):
        self.seen.append((self.trained_on, {clip.name for clip in clips}))
        return np.array(["kick"] * len(clips))


@pytest.mark.parametrize(
    ("protocol", "columns", "unseen", "tests"),
    [
        ("cross-view", ["{1,2}|3", "{1,3}|2", "{2,3}|1"], [2], 27),
        ("view-pairs", ["1|2", "1|3", "2|1", "2|3", "3|1", "3|2"], [2], 54),
        ("cross-subject", ["1", "2", "3"], [1], 27),
        ("cross-subject-view", ["camera 1", "camera 2", "camera 3"], [1, 2], 27),
        ("k-fold", [f"fold {number}" for number in range(1, 6)], [], 27),
    ],
)
def test_nothing_of_the_test_clips_reaches_fit(protocol, columns, unseen, tests):
    Spy.seen.clear()
    report = evaluate(STUDIO, Spy(), protocol)
    assert (list(report.columns), report.confusion.clips) == (columns, tests)
    assert report.pooled_accuracy == pytest.approx(1 / 3)
    assert (report.right, report.unknown) == (report.pooled_accuracy, 0)
    assert len(Spy.seen) >= len(columns)
    for train, test in Spy.seen:
        assert not train & test
        for word in unseen:
            assert not {name.split()[word] for name in train} & {
                name.split()[word] for name in test
            }


def test_published_splits_are_followed():
    (fold,) = make_folds(replace(STUDIO, splits=[{"1", "3"}]), "cross-subject")
    assert set(np.array(STUDIO.subjects)[fold.test]) == {"2"}
    assert (fold.train == ~fold.test).all()


def test_many_subjects_are_held_out_in_ten_groups():
    many = Dataset("many", [Sample(None, "kick", str(person)) for person in range(25)])
    tests = np.array([fold.test for fold in make_folds(many, "cross-subject")])
    assert tests.shape == (10, 25)
    assert (tests.sum(axis=0) == 1).all()


@pytest.mark.parametrize(
    ("dropped", "protocol"),
    [
        ({}, "cross-subject-view"),
        ({"camera": None}, "cross-subject"),
        ({"subject": "only"}, "cross-view"),
        ({"subject": None, "camera": None}, "k-fold"),
    ],
)
def test_the_default_is_the_strictest_protocol_possible(dropped, protocol):
    assert default_protocol(Dataset("", [it._replace(**dropped) for it in STUDIO])) == protocol
    assert protocol in PROTOCOLS


def test_one_camera_can_be_tested_alone():
    assert list(evaluate(STUDIO, Spy(), "cross-view", test_camera="2").columns) == ["{1,3}|2"]
    with pytest.raises(InputError, match="no clip from camera '9'"):
        evaluate(STUDIO, Spy(), test_camera="9")


def test_clips_without_a_pose_or_a_file_count_as_wrong(tmp_path):
    (tmp_path / "nobody.skeleton").write_text("1\n0\n")
    lost = [
        Sample(tmp_path / "nobody.skeleton", "kick", "1", "3"),
        Sample(Clip(np.zeros((9, 20, 3)), "kinect20", 15, name="zeros"), "kick", "1", "3"),
        Sample(tmp_path / "absent.npz", "wave", "1", "3"),
    ]
    report = evaluate(Dataset("", [*STUDIO, *lost]), Recognizer("ksc"), "cross-view")
    assert [column.accuracy for column in report.columns.values()] == [9 / 12, 1, 1]
    assert report.mean_accuracy == pytest.approx((9 / 12 + 2) / 3)
    assert report.pooled_accuracy == 27 / 30
    assert report.right + report.unknown == pytest.approx(27 / 30)
    assert report.confusion.class_accuracy == {"kick": 9 / 11, "squat": 1, "wave": 9 / 10}
    assert (len(report.without_pose), len(report.unreadable)) == (2, 1)
    assert json.loads(json.dumps(report.to_dict()))["confusion"][0] == [9, 0, 0, 2]


def test_a_refusal_is_not_right_even_if_the_closest_label_is():
    class Doubter(Spy):
        def recognize(self, clip):
            status = {"1": "known", "2": "unknown", "3": "too_short"}[clip.name[-1]]
            return Result("kick" if status == "known" else None, 0.5, status, "kick")

    summary = evaluate(STUDIO, Doubter(), "cross-subject").to_dict()
    assert [summary[key] for key in ("pooled_accuracy", "right", "unknown")] == [
        1 / 3,
        1 / 9,
        1 / 3,
    ]
    assert summary["class_right"] == {"kick": 1 / 3, "squat": 0, "wave": 0}
    assert summary["class_unknown"] == {"kick": 1 / 3, "squat": 1 / 3, "wave": 1 / 3}


def test_a_protocol_that_the_data_cannot_serve_is_explained():
    with pytest.raises(InputError, match="two or more cameras, and studio names only one"):
        evaluate(studio(2, 1), Spy(), "cross-view")
    with pytest.raises(InputError, match="no protocol 'random'"):
        evaluate(STUDIO, Spy(), "random")
    idle = [it if it.camera == "1" else it._replace(label="background") for it in STUDIO]
    with pytest.raises(InputError, match=r"training set for '\{2,3\}\|1' has only 'background'"):
        evaluate(Dataset("", idle), Spy(), "cross-view")


def test_the_most_confused_pairs_come_first():
    confusion = Confusion.of(list("aaabbbc"), ["a", "b", None, "c", "c", "b", "c"])
    assert confusion.most_confused() == [("b", "c", 2), ("a", "b", 1)]
    assert confusion.accuracy == 3 / 7


def test_the_picture_takes_labels_as_plain_text(tmp_path):
    hostile = Dataset("", [it._replace(label=rf"$\{it.label}$ <b>") for it in STUDIO])
    evaluate(hostile, Spy(), "cross-view").draw_confusion(tmp_path / "matrix.SVG")
    picture = (tmp_path / "matrix.SVG").read_text()
    assert r"$\wave$ &lt;b&gt;" in picture
    assert "<b>" not in picture


def test_folds_skip_the_phases_and_still_answer_as_a_whole_model_does():
    fold = make_folds(STUDIO, "cross-view")[0]
    quick, whole = (
        trained_for(fold, Recognizer(), STUDIO, STUDIO.clips, it) for it in (False, True)
    )
    clips = [*STUDIO.clips, STUDIO.clips[0][:2], mannequin.perform("bow").clip()]
    results = list(map(whole.recognize, clips))
    assert {result.status for result in results} == {"known", "unknown", "too_short"}
    assert list(map(quick.recognize, clips)) == results


def test_any_classifier_of_clips_can_be_evaluated():
    report = evaluate(STUDIO, make_pipeline(KSC(), SVC()), "cross-subject")
    assert (report.descriptor, report.right, report.wrong) == ("ksc+svc", 1, [])
    search = GridSearchCV(make_pipeline(KSC(), SVC()), {"svc__C": [1, 10]}, cv=GroupKFold(2))
    assert evaluate(STUDIO, search, "cross-subject").right == 1
    with pytest.raises(InputError, match="classifier of clips"):
        evaluate(STUDIO, KSC())
    with pytest.raises(InputError, match="only a Recognizer or a model"):
        evaluate_events(STUDIO, search)


def test_a_saved_model_is_tested_as_it_is_whatever_its_labels_are(tmp_path):
    numbers = [len(label) for label in STUDIO.labels]
    Recognizer("ksc").fit(STUDIO.clips, numbers).save(tmp_path / "m.anyview")
    model = load(tmp_path / "m.anyview")
    texts = Dataset("", [it._replace(label=str(len(it.label))) for it in STUDIO])
    assert (evaluate(texts, model).right, len(evaluate(texts, model).predictions)) == (1, 27)
    assert list(evaluate(texts, model, "cross-subject").columns) == ["1", "2", "3"]
    assert evaluate_events(texts, model, thresholds=[1]).total.found > 20
    assert model.threshold_ == pytest.approx(0.3)


def test_folds_name_their_subjects():
    def names(count):
        many = Dataset("", [Sample(STUDIO.clips[0], "kick", f"p{it}") for it in range(count)])
        return evaluate(many, Spy(), "cross-subject").to_dict()["columns"]

    assert [it["name"] for it in names(12)][:3] == ["p0, p10", "p1, p11", "p2"]
    first = names(60)[0]
    assert (first["name"], len(first["subjects"])) == ("p0, p10, p20 and 3 more", 6)
