"""C++ programs, built against anyview as a user would, answer as Python does."""

import os
import subprocess
from pathlib import Path

import numpy as np
import pytest

from anyview import mannequin
from samples import ACTIONS, DESCRIPTORS, trained

BUILDS = os.environ.get("ANYVIEW_CONSUMERS", "").split()


@pytest.mark.skipif(not BUILDS, reason="ANYVIEW_CONSUMERS names no build of tests/consumer")
@pytest.mark.parametrize("descriptor", DESCRIPTORS)
def test_cpp_gets_the_same_scores(descriptor, tmp_path):
    model, clip = trained(descriptor), mannequin.perform(ACTIONS, seed=77, pause=1.5).clip()
    model.save(tmp_path / "moves.anyview")
    frames = np.column_stack([clip.times, clip.joints.reshape(len(clip), -1)])
    text = "\n".join(" ".join(map(repr, frame)) for frame in frames.tolist())

    def run(program):
        command = [program.resolve(), "moves.anyview"]
        return subprocess.check_output(command, input=text, text=True, cwd=tmp_path).splitlines()

    for build in map(Path, BUILDS):
        scores, *segments = map(str.split, run(build / "answers"))
        expected = [*model.decision_function([clip])[0], model.recognize(clip).score]
        assert list(map(float, scores)) == pytest.approx(expected, abs=1e-5)
        for (label, *numbers), segment in zip(segments, model.segment(clip), strict=True):
            expected = (segment.label, segment.start, segment.end, segment.score)
            assert (label, *map(float, numbers)) == pytest.approx(expected, abs=1e-5)
        assert [line.split()[0] for line in run(build / "watch")] == ACTIONS
