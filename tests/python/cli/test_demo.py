import json
import subprocess
import sys
from importlib import import_module

import pytest

from anyview import datasets

demo = import_module("anyview.cli.demo")


@pytest.fixture(autouse=True)
def _shortened(monkeypatch):
    monkeypatch.setattr(demo, "_ACTIONS", ("bow", "wave"))
    monkeypatch.setattr(demo, "_TRAINING_PEOPLE", (1, 2))
    monkeypatch.setattr(demo, "_TEST_PEOPLE", (5,))
    monkeypatch.setattr(demo, "_RECORDING", ("wave",))


def test_the_demo_leaves_what_the_other_commands_need(run, here):
    (here / "anyview-demo").mkdir()
    output = run("demo").stdout
    assert "Accuracy: 100.0% (2 of 2 videos)" in output

    suggested = [line.split()[1:] for line in output.splitlines() if line.startswith("  anyview")]
    assert suggested[0][:2] == ["predict", "anyview-demo-2/moves.anyview"]
    assert json.loads(run(*suggested[0], "--json").stdout)[0]["closest"] == "wave"
    listed = datasets.load("anyview-demo-2/clips.csv")
    assert (len(listed), len(set(listed.cameras))) == (10, 3)
    assert all(path.is_file() for path in listed.clips)


def test_the_demo_uses_a_full_folder_only_by_force(run, here):
    assert "moves is not empty" in run("demo", "moves", status=1).stderr
    run("demo", "moves", "--force")
    assert (here / "moves/moves.anyview").is_file()


def test_a_demo_without_the_extra_leaves_no_folder(here):
    code = "import sys; sys.modules['av'] = None; import anyview.cli; anyview.cli.main()"
    done = subprocess.run([sys.executable, "-c", code, "demo", "first"], capture_output=True)
    assert b"add the extra anyview[cpu]" in done.stderr
    assert not (here / "first").exists()
