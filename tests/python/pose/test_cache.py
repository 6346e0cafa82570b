import os
import shutil
import signal
import subprocess
import sys
from dataclasses import dataclass

import pytest

from anyview import InputError, NoPersonError, _core
from anyview.pose import estimate_people, estimate_pose
from pose.puppets import CALLS, Actor, Puppeteer, assert_same_poses
from video.damage import cut
from video.encoding import encode


@pytest.fixture
def scene(tmp_path):
    return Puppeteer().film(tmp_path / "scene.mp4")


def computes(path, estimator=None, **options):
    """Whether the estimator ran. The result must be right either way."""
    CALLS.clear()
    clip = estimate_pose(path, estimator=estimator or Puppeteer(), **options)
    assert_same_poses(clip.joints, [Actor().joints(each) for each in clip.times])
    assert clip.name == str(path)
    return bool(CALLS)


def test_entries_go_by_content(tmp_path, scene):
    assert computes(scene)
    assert not computes(scene)
    assert not computes(shutil.copy(scene, tmp_path / "copy.mp4"))
    assert computes(Puppeteer().film(scene, seconds=1))


def test_entries_go_by_settings_and_version(scene, monkeypatch):
    assert computes(scene)
    assert not computes(scene, max_fps=15.0, device="cpu")
    assert computes(scene, max_fps=5)
    assert computes(scene, Puppeteer(smooth=False))
    monkeypatch.setattr(_core, "POSE_FINGERPRINT", "of other source")
    assert computes(scene)


def test_cache_off_neither_reads_nor_writes(scene, pose_cache):
    assert computes(scene, cache=False)
    assert not pose_cache.exists()
    assert computes(scene)
    assert computes(scene, cache=False)


def test_several_people_and_nobody_are_remembered(tmp_path):
    crowd = Puppeteer((Actor(), Actor(((0, 40), (0.95, 40)), side=60)))
    scene = crowd.film(tmp_path / "crowd.mp4")
    lengths = [len(clip) for clip in estimate_people(scene, estimator=crowd)]
    with pytest.raises(NoPersonError):
        estimate_pose(scene, estimator=Puppeteer(()))
    CALLS.clear()
    assert [len(clip) for clip in estimate_people(scene, estimator=crowd)] == lengths == [30, 15]
    with pytest.raises(NoPersonError):
        estimate_pose(scene, estimator=Puppeteer(()))
    assert not CALLS


@pytest.mark.parametrize(
    "damage",
    [lambda b: b"", lambda b: b[:32], lambda b: b[:-9], lambda b: b[:900] + b"?" + b[901:]],
)
def test_a_damaged_entry_is_rebuilt(scene, pose_cache, damage):
    computes(scene)
    (entry,) = pose_cache.iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert computes(scene)
    assert not computes(scene)


def test_the_least_recently_used_entries_go_first(scene, pose_cache, monkeypatch):
    monkeypatch.setenv("ANYVIEW_CACHE_MB", "0.05")  # Room for three.
    for max_fps in range(15, 23):
        assert computes(scene, max_fps=max_fps)
        assert not computes(scene, max_fps=15)
        assert sum(each.stat().st_size for each in pose_cache.iterdir()) <= 50_000
    assert not computes(scene, max_fps=22)
    assert computes(scene, max_fps=16)


def in_another_process(scene, prelude=""):
    code = (
        f"import os, resource, signal\nfrom pose.puppets import *\nimport anyview.pose\n{prelude}\n"
        f"assert len(anyview.pose.estimate_pose({str(scene)!r}, estimator=Puppeteer())) == 30"
    )
    settings = {"ANYVIEW_CACHE": str(scene.parent), "PYTHONPATH": os.pathsep.join(sys.path)}
    return subprocess.Popen([sys.executable, "-B", "-c", code], env=os.environ | settings)


def test_a_full_disk_costs_only_the_entry(scene, pose_cache):
    full = "resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))"
    assert in_another_process(scene, full).wait() == 0
    assert not list(pose_cache.iterdir())


def test_a_kill_while_writing_leaves_no_entry(scene, pose_cache):
    kill = "os.fsync = lambda file: os.kill(os.getpid(), signal.SIGKILL)"
    assert in_another_process(scene, kill).wait() == -signal.SIGKILL
    (leftover,) = pose_cache.iterdir()
    os.utime(leftover, (0, 0))
    assert computes(scene)
    assert not leftover.exists()


def test_processes_at_once_leave_one_good_entry(scene, pose_cache):
    assert [each.wait() for each in [in_another_process(scene) for _ in range(3)]] == [0, 0, 0]
    assert len(list(pose_cache.iterdir())) == 1
    assert not computes(scene)


@dataclass(frozen=True)
class Copier(Puppeteer):
    """The rest of a video's bytes arrive while its first frame is being estimated."""

    path: str = ""

    name = "copier"

    def estimate(self, frame, regions, runtime):
        if frame.seconds == 0:
            shutil.copyfile(f"{self.path}.whole", self.path)
        return super().estimate(frame, regions, runtime)


def test_a_video_that_changes_meanwhile_leaves_no_poses(tmp_path, pose_cache):
    path = encode(tmp_path / "a.ts", list(Puppeteer().frames(4)), fps=15)
    shutil.copy(path, f"{path}.whole")
    with pytest.raises(InputError, match=r"a\.ts: it changed while"):
        estimate_pose(cut(path, 0.5), estimator=Copier(path=str(path)))
    assert not pose_cache.exists()


def test_a_cache_without_a_limit(scene, monkeypatch):
    monkeypatch.setenv("ANYVIEW_CACHE_MB", "inf")
    assert computes(scene)
    assert not computes(scene)


@pytest.mark.parametrize("megabytes", ["nan", "-1", "-inf", "2 GB"])
def test_a_bad_limit_is_refused_before_the_work(scene, monkeypatch, megabytes):
    monkeypatch.setenv("ANYVIEW_CACHE_MB", megabytes)
    with pytest.raises(InputError, match=f"ANYVIEW_CACHE_MB.*{megabytes}"):
        computes(scene)
    assert not CALLS
