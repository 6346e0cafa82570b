"""The only commands of the manual that are not run, and what is checked of them instead."""

import ast
import os
import re
import subprocess
import tomllib

from manual.pages import ROOT


def checked_instead(command):
    """Whether the command is one that is not run. If so, it has now been checked."""
    for pattern, check in CHECKS.items():
        if match := re.fullmatch(pattern, command):
            check(*match.groups())
            return True
    return False


def extra_exists(name):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert name in project["optional-dependencies"]


def is_executable(path):
    assert os.access(ROOT / path, os.X_OK)


def script_fits(path, arguments):
    """What it imports from anyview exists, and it knows the words that it is given."""
    source = (ROOT / path).read_text(encoding="utf-8")
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("anyview"):
            exec(ast.unparse(node), {})
    for word in re.findall(r"(?<!\S)(?:--)?([a-z][a-z_-]*)(?!\S)", arguments):
        assert word.replace("-", "_") in source.replace("-", "_"), f"{path} has no {word}"


def fuzzer_compiles(target):
    targets = (ROOT / "tests/cpp/CMakeLists.txt").read_text()
    assert re.search(rf"foreach\(fuzzer .*\b{target}\b", targets)
    flags = ["-std=c++20", "-fsyntax-only", "-Icpp/include", "-Icpp/src"]
    subprocess.run(["c++", *flags, f"tests/fuzz/{target}.cpp"], cwd=ROOT, check=True)


def fuzzer_is_configured_by(flag):
    assert flag in (ROOT / "tests/cpp/CMakeLists.txt").read_text()


def files_exist(pattern):
    assert any(ROOT.glob(pattern))


CHECKS = {
    # These lead to this very test. CI runs the second, and installs the first from the sdist.
    r'pip install "\.\[(\w+)\]"': extra_exists,
    r"(tests/run)": is_executable,
    # This compiles the core once more. It has tests of its own, and CI runs `anyview demo`.
    r"\./(demo)": is_executable,
    # Fuzzing needs atheris or Clang, and ten minutes for each target.
    r"python (tests/fuzz/\w+\.py)(.*)": script_fits,
    r"cmake -S \. -B build/fuzz .*-fsanitize=([\w-]+).*": fuzzer_is_configured_by,
    r"cmake --build build/fuzz --target (\w+)": fuzzer_compiles,
    r"build/fuzz/tests/cpp/fuzz_model .* (\S+)": files_exist,
}
