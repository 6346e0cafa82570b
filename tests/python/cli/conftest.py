import shutil

import pytest

from anyview import Recognizer, datasets, mannequin, write_clip
from cli.commands import invoke


@pytest.fixture(scope="package")
def _originals(tmp_path_factory):
    folder = tmp_path_factory.mktemp("originals")
    for action in ("kick", "squat", "wave"):
        (folder / "moves" / action).mkdir(parents=True)
        for person in range(6):
            clip = mannequin.perform(action, person).clip(heading=20 * person, noise=0.005)
            write_clip(clip, folder / "moves" / action / f"{person}.npz")
        write_clip(mannequin.perform(action, 9).clip(heading=-70), folder / f"{action}.csv")
    moves = datasets.folder(folder / "moves")
    Recognizer().fit(moves.clips, moves.labels).save(folder / "moves.anyview")
    return folder


@pytest.fixture
def here(_originals, tmp_path, monkeypatch):
    """The working folder: skeletons in moves/ACTION/, new ones as ACTION.csv, and a model."""
    shutil.copytree(_originals, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def run(here):
    """`invoke`, in the working folder."""
    return invoke
