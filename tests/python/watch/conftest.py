import pytest

from anyview import Recognizer, mannequin

ACTIONS = ("jumping_jack", "squat", "wave")


@pytest.fixture(scope="package")
def studio(tmp_path_factory):
    """A model trained on videos, and a recording of another person from another camera."""
    folder = tmp_path_factory.mktemp("studio")
    takes = [(action, person) for action in ACTIONS for person in range(4)]
    paths = [folder / f"{action}{person}.mp4" for action, person in takes]
    for (action, person), path in zip(takes, paths, strict=True):
        mannequin.perform(action, person).write_video(path, heading=25 * person - 40)
    labels, people = zip(*takes, strict=True)
    Recognizer().fit(paths, labels, people).save(folder / "moves.anyview")
    mannequin.perform(["wave", "jumping_jack"], 7, pause=1.5).write_video(
        folder / "long.mp4", heading=20
    )
    return folder
