import json

import pytest

from anyview import mannequin, write_clip

WORDS = ("evaluate", "ranges.csv", "--events")


@pytest.fixture(autouse=True)
def ranges(here):
    rows = ["start,end,label,path"]
    for person in range(3):
        take = mannequin.perform(["wave", "squat"] * 2, person, pause=2)
        write_clip(take.clip(noise=0.005), f"{person}.npz")
        rows += [f"{start},{end},{label},{person}.npz" for start, end, label in take.ranges]
    (here / "ranges.csv").write_text("\n".join(rows))
    return here / "ranges.csv"


def test_the_text_and_the_json_agree(run):
    report, text = json.loads(run(*WORDS, "--json").stdout), run(*WORDS).stdout
    assert "held-out recordings (3 recordings" in text
    lines = {line.split()[0]: line.split()[1:] for line in text.splitlines() if line}
    squat, strictest = report["actions"]["squat"], report["thresholds"][-1]
    assert lines["squat"][:3] == [
        f"{squat['found']}/6",
        f"{squat['recall']:.0%}",
        str(squat["false_events"]),
    ]
    assert lines[f"{strictest['threshold']:.2f}"][0] == f"{strictest['found']}/12"
    hits = [
        it["finding"] for each in report["recordings"] for it in each["ranges"] if it["finding"]
    ]
    assert len(hits) == report["total"]["found"] > 0


def test_an_unreadable_recording_is_named_once_and_missed(run, ranges):
    ranges.write_text(ranges.read_text() + "\n0,1,bow,absent.npz\n2,3,bow,absent.npz")
    result = run(*WORDS, status=3)
    assert result.stderr.count("absent.npz") == 1
    assert ["bow", "0/2", "0%"] in [line.split()[:3] for line in result.stdout.splitlines()]


@pytest.mark.parametrize("name", ["t.png", "t.svg", "t.pdf"])
def test_a_timeline_replaces_only_a_timeline_unless_forced(name, run, here):
    (here / name).write_text("mine")
    assert "is not a timeline" in run(*WORDS, "--timeline", name, status=1).stderr
    assert (here / name).read_text() == "mine"
    run(*WORDS, "--timeline", name, "--force")
    run(*WORDS, "--timeline", name)
    assert "not a confusion" in run("evaluate", "moves", "--confusion", name, status=1).stderr


def test_options_that_do_not_fit_are_refused(run):
    assert "needs --events" in run("evaluate", "moves", "--timeline", "t.png", status=2).stderr
    assert "does not go with" in run(*WORDS, "--confusion", "c.png", status=2).stderr
    assert "must end in" in run(*WORDS, "--timeline", "t.gif", status=1).stderr
    assert "has no ranges" in run("evaluate", "moves", "--events", status=1).stderr
