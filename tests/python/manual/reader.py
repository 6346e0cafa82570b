"""Follows the examples of a page as its reader would, in the current folder.

A block's language says what is done with it, and any other kind of block is an error.

- python, sh: it is run. "sh checkout" is run in the checkout.
- csv, cpp or cmake, and a file's name: it is saved there, and a later example must use it.
- text, json: the example before it must have printed those lines, apart from decimal numbers.
"""

import io
import os
import re
import shlex
import subprocess
import sys
import warnings
from contextlib import ExitStack, redirect_stdout
from pathlib import Path

from cli.commands import output_of
from manual import files, real_mediapipe, stand_ins, unrun
from manual.pages import ROOT, blocks_of, commands_in

LACKS_MEDIAPIPE = 77
"""The exit status if all examples passed but one that needs it, which was not run."""


def follow(text):
    """Returns the exit status."""
    blocks = blocks_of(text)
    with ExitStack() as stack:
        reader = Reader(stack)
        for block in blocks:
            reader.take(block)
    assert not reader.unused, f"no example uses {reader.unused}"
    return reader.status


class Reader:
    def __init__(self, stack):
        self.unused = set()
        self.status = 0
        self._stack = stack
        self._names = {"__name__": "__main__"}
        self._printed = ""

    def take(self, block):
        match block:
            case "python", "", code if "import mediapipe" in code:
                self._printed = self._with_mediapipe(code)
            case "python", "", code:
                self._printed = self._python(self._prepared(code))
            case "sh", "" | "checkout" as place, script:
                commands = [it for it in commands_in(script) if not unrun.checked_instead(it)]
                folder = ROOT if place else Path.cwd()
                self._printed = "".join(self._shell(self._prepared(it), folder) for it in commands)
            case "csv" | "cpp" | "cmake", name, content if name:
                self._save(Path(name), content)
            case "text" | "json", "", sample:
                self._compare(sample)
            case _:
                raise AssertionError(f"{__file__} lists the kinds of block, and not {block}")

    def _compare(self, sample):
        if self._printed is not None:
            assert _without_decimals(sample) in _without_decimals(self._printed), self._printed

    def _with_mediapipe(self, code):
        if real_mediapipe.PYTHON:
            return real_mediapipe.output_of(code)
        self.status = LACKS_MEDIAPIPE
        return None

    def _prepared(self, code):
        self._note_uses(code)
        files.provide_for(code)
        return stand_ins.applied_to(code, self._stack)

    def _note_uses(self, code):
        """CMake is given a folder, and its list names the sources."""
        words = set(re.findall(r"[\w./-]+", code))
        self.unused -= {it for it in self.unused if {it.name, f"{it.parent}/build"} & words}

    def _save(self, path, content):
        path.parent.mkdir(exist_ok=True)
        path.write_text(content)
        self.unused.add(path)
        if content.startswith("path,"):
            files.record_as_listed(path)

    def _python(self, code):
        with redirect_stdout(io.StringIO()) as printed:
            exec(code, self._names)
        return printed.getvalue()

    def _shell(self, command, folder):
        # In this process it finds the stand-ins, and is spared the start of Python.
        if command.startswith("anyview "):
            return output_of(*shlex.split(command)[1:])
        settings = {
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "ANYVIEW_CACHE": str(Path("empty cache").resolve()),
        }
        if "~" in command:  # The others keep the settings of pip and the compiler's cache.
            settings["HOME"] = str(Path.cwd())
        return subprocess.check_output(
            ["bash", "-o", "pipefail", "-c", command],
            cwd=folder,
            env=os.environ | settings,
            text=True,
        )


def _without_decimals(text):
    """Scores and times differ a little between processors."""
    lines = (" ".join(re.sub(r"\d+\.\d+", "#.#", line).split()) for line in text.splitlines())
    return "\n" + "\n".join(lines) + "\n"


if __name__ == "__main__":
    warnings.filterwarnings("error", category=DeprecationWarning, module="anyview")
    sys.modules.update(ultralytics=stand_ins.ULTRALYTICS)
    sys.exit(follow(Path(sys.argv[1]).read_text(encoding="utf-8")))
