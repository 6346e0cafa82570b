import os
import signal
import subprocess
import sys
import threading
import time
from dataclasses import dataclass

import joblib
import numpy as np
import pytest

from anyview import InputError
from anyview.pose import estimate_many, estimate_pose, many
from pose.puppets import CALLS, Puppeteer


@pytest.fixture
def videos(tmp_path):
    return [Puppeteer().film(tmp_path / f"{n}.mp4", seconds=n / 15) for n in (30, 6, 20, 9)]


def test_order_is_kept_and_a_bad_video_stops_nothing(tmp_path, videos):
    (tmp_path / "bad.mp4").write_text("no video")
    paths = [videos[0], tmp_path / "bad.mp4", tmp_path / "absent.mp4", *videos[1:]]
    first, bad, absent, *rest = estimate_many(paths, estimator=Puppeteer())
    assert [len(clip) for clip in (first, *rest)] == [30, 6, 20, 9]
    assert isinstance(bad, InputError) and "bad.mp4" in str(bad)
    assert isinstance(absent, InputError) and "no such file" in str(absent)


def test_an_interrupted_run_resumes(videos):
    list(estimate_many(videos[:2], estimator=Puppeteer()))
    CALLS.clear()
    assert len(list(estimate_many(videos, estimator=Puppeteer(), n_jobs=1))) == 4
    assert CALLS["estimate"] == 20 + 9


MEETING = threading.Barrier(2)


@dataclass(frozen=True)
class Sociable(Puppeteer):
    """Gets past a video's first frame only while another video is at its own."""

    name = "sociable"

    def estimate(self, frame, regions, runtime):
        assert runtime.threads == 1
        if frame.seconds == 0:
            MEETING.wait(timeout=20)
        return super().estimate(frame, regions, runtime)


def test_videos_run_side_by_side_by_default(videos, monkeypatch):
    monkeypatch.setattr(many, "thread_count", lambda n_jobs: n_jobs or 2)
    clips = estimate_many(videos, device="cpu", estimator=Sociable())
    assert [len(clip) for clip in clips] == [30, 6, 20, 9]


@dataclass(frozen=True)
class Slow(Puppeteer):
    name = "slow"

    def estimate(self, frame, regions, runtime):
        time.sleep(0.05)
        return super().estimate(frame, regions, runtime)


@pytest.mark.filterwarnings("error")
def test_stopping_early_stops_the_work_and_caches_no_part(videos, pose_cache):
    clips = estimate_many([videos[1], videos[0]], estimator=Slow(), n_jobs=2)
    CALLS.clear()
    next(clips)
    clips.close()
    calls = CALLS["estimate"]
    time.sleep(0.2)
    assert CALLS["estimate"] == calls < 6 + 30
    assert len(list(pose_cache.iterdir())) == 1


@pytest.mark.parametrize(
    ("ending", "status"), [("pass", 0), ("signal.raise_signal(signal.SIGINT)", -signal.SIGINT)]
)
def test_a_program_can_end_midway(video, ending, status):
    code = (
        "import signal\nfrom anyview.pose import estimate_many\n"
        f"clips = estimate_many([{str(video)!r}] * 500, cache=False, n_jobs=2)\n"
        f"next(clips)\n{ending}"
    )
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, timeout=60)
    assert result.returncode == status
    assert result.stderr.count(b"Traceback") == bool(status)


def test_an_estimator_needs_a_name_of_its_own(videos):
    with pytest.raises(InputError, match="name"):
        list(estimate_many(videos, estimator=type("Nameless", (Puppeteer,), {})()))


@pytest.mark.parametrize("n_jobs", [None, 1, 2])
@pytest.mark.parametrize("backend", ["sequential", "threading", "loky", "multiprocessing"])
def test_each_of_joblibs_backends(tmp_path, video, backend, n_jobs):
    expected = estimate_pose(video, max_fps=3, cache=False)
    with joblib.parallel_config(backend):
        paths = [video, tmp_path / "a.mp4", video]
        first, absent, second = estimate_many(paths, 3, cache=False, n_jobs=n_jobs)
    assert isinstance(absent, InputError)
    np.testing.assert_array_equal([first.joints, second.joints], [expected.joints] * 2)


def test_a_dask_cluster(tmp_path, video, monkeypatch):
    distributed = pytest.importorskip("distributed")
    expected = estimate_pose(video, max_fps=5, cache=False)
    monkeypatch.setattr(many.Extraction, "_track", None)  # Only other processes can do the work.
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with (
        distributed.LocalCluster(host="127.0.0.1", **options) as cluster,
        distributed.Client(cluster) as client,
        joblib.parallel_config("dask"),
    ):
        assert os.getpid() not in client.run(os.getpid).values()
        first, absent, second = estimate_many([video, tmp_path / "a.mp4", video], 5, cache=False)
    assert isinstance(absent, InputError)
    np.testing.assert_array_equal([first.joints, second.joints], [expected.joints] * 2)
