import os

import joblib
import pytest

from anyview._support import cores


@pytest.fixture
def cgroup(tmp_path, monkeypatch):
    """The control group of a container on a machine with eight cores."""
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: range(8), raising=False)
    monkeypatch.setattr(cores, "_CGROUP", tmp_path)
    (tmp_path / "cpu").mkdir()
    cores._quota.cache_clear()
    yield tmp_path
    cores._quota.cache_clear()


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({}, 8),
        ({"cpu.max": "max 100000"}, 8),
        ({"cpu.max": "250000 100000"}, 3),
        ({"cpu.max": "10000 100000"}, 1),
        ({"cpu.max": "1600000 100000"}, 8),
        ({"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, 8),
        ({"cpu/cpu.cfs_quota_us": "100000", "cpu/cpu.cfs_period_us": "50000"}, 2),
    ],
)
def test_a_containers_quota_limits_the_cores(cgroup, files, expected):
    for name, text in files.items():
        (cgroup / name).write_text(f"{text}\n")
    assert cores.thread_count(None) == expected


def test_joblib_counts_the_same_here(monkeypatch):
    monkeypatch.delenv("LOKY_MAX_CPU_COUNT", raising=False)
    assert cores.usable_cores() == joblib.cpu_count()
