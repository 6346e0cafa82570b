"""The manual's notebook runs, and what notebooks show keeps users' text as text."""

import re
from base64 import b64decode
from html.parser import HTMLParser
from xml.etree import ElementTree

import nbclient
import nbformat
import numpy as np
import pytest

import anyview
from anyview import mannequin
from anyview.datasets import Dataset, Sample
from anyview.evaluation import evaluate, evaluate_events
from manual.pages import ROOT

HOSTILE = '<script>alert("x")</script><img src=x onerror=alert(1)> $a$ &amp;'


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts, self.pictures = [], [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        if tag == "img":
            self.pictures.append(b64decode(dict(attributes)["src"].partition(",")[2]))

    def handle_data(self, data):
        self.texts.append(data)


def frames_of(skeletons):
    """Each person's."""
    (picture,) = Page(skeletons._repr_html_()).pictures
    animations = ElementTree.fromstring(picture).findall(".//{*}animate")
    return [it.get("values").split(";") for it in animations]


def test_the_notebook_runs(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    notebook = nbformat.read(ROOT / "docs" / "tour.ipynb", as_version=4)
    nbclient.execute(notebook, cwd=tmp_path)
    outputs = [it for cell in notebook.cells for it in cell.get("outputs", ())]
    assert {it.output_type for it in outputs} == {"execute_result"}
    assert max(len(it.data["text/plain"]) for it in outputs) < 300
    clip, wave, squat, recording, report = (
        Page(it.data["text/html"]) for it in outputs if "text/html" in it.data
    )
    assert b"<animate" in clip.pictures[0] and wave.pictures[0].startswith(b"\x89PNG")
    assert re.search("left arm (speaks most )?against", " ".join(squat.texts))
    assert recording.texts.count("Found.") == 3
    assert {"anna", "ksc+svc", "squat"} < set(report.texts)


def test_labels_and_paths_stay_text(tmp_path):
    clips, labels = mannequin.labelled_clips(3, ["kick", "wave"])
    labels = [HOSTILE if it == "wave" else it for it in labels]
    for clip in clips:
        clip.name = HOSTILE
    anyview.Recognizer("ksc").fit(clips, labels).save(tmp_path / "m.anyview")
    model = anyview.load(tmp_path / "m.anyview")
    data = Dataset(HOSTILE, list(map(Sample, clips, reversed(labels), [HOSTILE, "b"] * 3)))
    reports = evaluate(data, model, "cross-subject"), evaluate_events(data, model)
    for shown in (clips[0], model.explain(clips[-1]), *reports):
        html = shown._repr_html_()
        page = Page(html)
        assert set(page.tags) <= {"div", "p", "img", "table", "thead", "tbody", "tr", "th", "td"}
        assert "<img src=x" not in html and any(HOSTILE in text for text in page.texts)
        assert html.startswith('<div class="tex2jax_ignore mathjax_ignore">')
        assert len(repr(shown)) < 400


@pytest.mark.parametrize("up", ["y", "z", "-y", None])
def test_a_clip_plays_upright_in_real_time(up):
    clip = mannequin.perform("kick", fps=60).clip()
    joints = {"z": clip.joints[..., [2, 0, 1]], "-y": clip.joints[..., :2] * (99, -99)}
    (frames,) = frames_of(anyview.Clip(joints.get(up, clip.joints), "kinect20", 60, up=up))
    assert len(frames) == pytest.approx(15 * clip.duration, abs=2)
    assert len(set(frames)) > len(frames) / 2
    heights = dict(zip(clip.layout.body_names, re.findall(r"M\d+ (\d+)", frames[0]), strict=True))
    assert int(heights["head"]) < 30 < 170 < int(heights["left_foot"])


def test_gaps_scenes_and_long_clips_play():
    clip = mannequin.perform("wave", pause=30).clip()
    joints = clip.joints.copy()
    joints[:3], joints[3, 7] = np.nan, 0
    (frames,) = frames_of(anyview.Clip(joints, "kinect20", 15))
    assert [frame.count("L") for frame in frames[2:5]] == [0, 19, 20]
    assert len(clip._repr_html_()) < 120_000
    assert len(frames_of(mannequin.interact("push").scene())) == 2
    assert len(frames_of(clip[:1])[0]) == 1
    assert not Page(anyview.Clip(joints[:3], "kinect20", 15)._repr_html_()).pictures
