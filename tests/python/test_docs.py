"""The examples in the manual and in docstrings run as they stand."""

import doctest
import importlib
import pkgutil
import re
import shlex
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

import anyview
from anyview import mannequin
from anyview.cli import main

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"(<!-- not run: .*? -->\n+)?^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
MODULES = [
    module.name
    for module in pkgutil.walk_packages(anyview.__path__, "anyview.")
    if not module.name.endswith("__main__")
]


@pytest.fixture(scope="module")
def users_folder(tmp_path_factory):
    """The files that the examples speak of."""
    folder = tmp_path_factory.mktemp("manual")
    for action in ("wave", "kick"):
        (folder / "moves" / action).mkdir(parents=True)
        for take in (1, 2, 3):
            mannequin.perform(action, take).write_video(folder / "moves" / action / f"{take}.mp4")
    mannequin.perform("wave", 9).write_video(folder / "new.mp4", heading=30)
    anyview.write_clip(anyview.estimate_pose(folder / "new.mp4"), folder / "take.csv")
    moves = anyview.datasets.load(folder / "moves")
    anyview.Recognizer().fit(moves.clips, moves.labels).save(folder / "moves.anyview")
    return folder


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, users_folder, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(users_folder, tmp_path / "work"))
    names = {"__name__": "__main__"}
    for excused, language, code in BLOCK.findall(page.read_text(encoding="utf-8")):
        if language == "python" and not excused:
            exec(compile(code, page.name, "exec"), names)
        elif language == "sh" and not excused:
            for command in re.findall(r"^anyview (.*)", code.replace("\\\n", ""), re.MULTILINE):
                result = CliRunner().invoke(main, shlex.split(command, comments=True))
                assert result.exit_code == 0, f"{command}\n{result.output}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(
        r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", BLOCK.sub("", page.read_text(encoding="utf-8"))
    ):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            titles = re.findall(r"^#+ (.*)", linked.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", t).lower().replace(" ", "-") for t in titles]


def test_docstring_examples():
    results = [doctest.testmod(importlib.import_module(name)) for name in MODULES]
    assert sum(result.attempted for result in results) > 5
    assert not any(result.failed for result in results)
