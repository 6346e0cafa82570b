import pytest

import anyview
from anyview import InputError, Recognizer, mannequin
from anyview.pose import PoseSettings


@pytest.fixture(scope="module")
def videos(tmp_path_factory):
    folder = tmp_path_factory.mktemp("settings")
    takes = [(action, seed) for action in ("wave", "kick") for seed in (1, 2)]
    for action, seed in takes:
        mannequin.perform(action, seed).write_video(folder / f"{action}{seed}.mp4")
    return [folder / f"{action}{seed}.mp4" for action, seed in takes], [it[0] for it in takes]


def test_a_model_keeps_the_rate_and_leaves_the_cache_to_the_machine(videos, pose_cache, tmp_path):
    model = Recognizer(pose=PoseSettings(max_fps=10, cache=False)).fit(*videos)
    assert model.predict(videos[0]).tolist() == videos[1]
    model.segment(videos[0][0])
    assert not pose_cache.exists()

    model.save(tmp_path / "moves.anyview")
    loaded = anyview.load(tmp_path / "moves.anyview")
    assert loaded.pose_source_["max_fps"] == 10
    loaded.recognize(videos[0][0])
    assert len(list(pose_cache.iterdir())) == 1


def test_the_device_reaches_fit_and_predict(videos):
    with pytest.raises(InputError, match="abacus"):
        Recognizer(pose=PoseSettings(device="abacus")).fit(*videos)
    model = Recognizer().fit(*videos)
    model.pose = PoseSettings(device="abacus")
    with pytest.raises(InputError, match="abacus"):
        model.predict(videos[0])


def test_settings_of_another_type_are_refused(videos):
    with pytest.raises(InputError, match="PoseSettings"):
        Recognizer(pose={"device": "cpu"}).fit(*videos)
