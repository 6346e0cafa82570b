import pytest

from anyview import mannequin
from anyview.pose import cache


@pytest.fixture(autouse=True)
def pose_cache(tmp_path, monkeypatch):
    """An empty pose cache. The weights stay where they are, so that they are fetched once."""
    monkeypatch.setattr(cache, "cache_folder", lambda topic: tmp_path / topic)
    return tmp_path / "poses"


@pytest.fixture(scope="session")
def take():
    return mannequin.perform("wave", seed=2, pace=1.5)


@pytest.fixture(scope="session")
def video(take, tmp_path_factory):
    path = tmp_path_factory.mktemp("videos") / "wave.mp4"
    take.write_video(path, heading=30)
    return path
