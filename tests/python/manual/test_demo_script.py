"""When `./demo` installs, and what it runs. Installing is slow, so its tools are stand-ins."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from manual.pages import ROOT

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it is a bash script")

# Notes its call and fails if told to. As `python3 -m venv`, it makes the other two tools.
TOOL = """#!/usr/bin/env bash
name="$(basename "$0")"
echo "$name $*" >>"$CALLS"
echo "from $name"
[ "$name" != "$FAILING" ] || exit 3
if [ "$name" = python3 ]; then
  mkdir -p "${!#}/bin" && cp "$0" "${!#}/bin/pip" && cp "$0" "${!#}/bin/anyview"
fi
"""


@pytest.fixture
def clone(tmp_path, monkeypatch):
    clone = tmp_path / "my clone"
    for name in ("cpp/a.cpp", "python/a.py", "CMakeLists.txt", "pyproject.toml"):
        (clone / name).parent.mkdir(parents=True, exist_ok=True)
        (clone / name).touch()
    shutil.copy(ROOT / "demo", clone)
    (tmp_path / "python3").write_text(TOOL)
    (tmp_path / "python3").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.chdir(tmp_path)
    return clone


def run(clone, *arguments, failing=""):
    """The finished script, and the calls that it made."""
    calls = Path("calls").resolve()
    calls.write_text("")
    settings = os.environ | {"CALLS": str(calls), "FAILING": failing}
    done = subprocess.run(
        [clone / "demo", *arguments], env=settings, capture_output=True, text=True
    )
    return done, calls.read_text().splitlines()


def tools_used(clone):
    return [call.split()[0] for call in run(clone)[1]]


def test_it_installs_runs_the_demo_and_says_how_to_go_on(clone):
    done, calls = run(clone, "here", "--json")
    assert calls == [
        f"python3 -m venv --clear {clone}/build/demo",
        f"pip install --quiet {clone}[cpu]",
        "anyview demo here --json",
    ]
    assert done.returncode == 0 and "from pip" not in done.stdout
    last_line = shlex.split(done.stderr.splitlines()[-1])
    assert last_line == ["source", f"{clone}/build/demo/bin/activate"]


def test_it_installs_again_only_after_a_change(clone):
    run(clone)
    later = (clone / "build/demo/installed").stat().st_mtime + 10
    (clone / "python/__pycache__").mkdir()
    (clone / "python/__pycache__/a.pyc").touch()
    os.utime(clone / "python/__pycache__/a.pyc", (later, later))
    assert tools_used(clone) == ["anyview"]
    os.utime(clone / "cpp/a.cpp", (later, later))
    assert tools_used(clone) == ["pip", "anyview"]


@pytest.mark.parametrize(
    ("failing", "next_time"), [("pip", ["python3", "pip", "anyview"]), ("anyview", ["anyview"])]
)
def test_a_failure_ends_it_and_is_made_up_for(clone, failing, next_time):
    done, calls = run(clone, failing=failing)
    assert done.returncode == 3 and calls[-1].startswith(failing) and "activate" not in done.stderr
    assert tools_used(clone) == next_time
