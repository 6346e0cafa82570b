"""The examples in the manual and in docstrings run as they stand."""

import doctest
import importlib
import os
import pkgutil
import shutil
import subprocess
import sys

import pytest

import anyview
from manual import files
from manual.pages import PAGES, ROOT, blocks_of
from manual.reader import LACKS_MEDIAPIPE, follow

WITH_EXAMPLES = [page for page in PAGES if blocks_of(page.read_text(encoding="utf-8"))]
MODULES = [
    module.name
    for module in pkgutil.walk_packages(anyview.__path__, "anyview.")
    if not module.name.endswith("__main__")
]


@pytest.fixture(scope="module")
def common_files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("manual")
    files.make_common(folder)
    return folder


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda page: page.name)
def test_examples(page, common_files, tmp_path):
    """Each page has its own process, since OpenCV brings a BLAS that would upset other tests."""
    folders = [str(ROOT / "tests" / "python"), *filter(None, [os.environ.get("PYTHONPATH")])]
    done = subprocess.run(
        [sys.executable, "-m", "manual.reader", page],
        cwd=shutil.copytree(common_files, tmp_path / "work"),
        env=os.environ | {"PYTHONPATH": os.pathsep.join(folders)},
    )
    if done.returncode == LACKS_MEDIAPIPE:
        pytest.skip("one example needs ANYVIEW_MEDIAPIPE_PYTHON; the others passed")
    assert done.returncode == 0


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("```bash\nanyview demo\n```", "kinds of block"),
        ("```\nanyview demo\n```", "kinds of block"),
        ("```python skip\nprint()\n```", "kinds of block"),
        ("```cpp\nint main() {}\n```", "kinds of block"),
        ("```cpp main.cpp\nint main() {}\n```", "no example uses"),
        ("- Run:\n  ```sh\n  anyview demo\n  ```", "in a fence"),
        ("Run:\n\n    anyview demo", "in a fence"),
        ('```sh\npip install ".[cpu]" && false\n```', "exit status 1"),
        ("```sh\npython tests/fuzz/fuzz_files.py nonsense\n```", "has no nonsense"),
        ("```python\nprint('count', 4)\n```\n```text\ncount 5\n```", "count 4"),
    ],
)
def test_no_example_is_passed_over_in_silence(text, complaint, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(Exception, match=complaint):
        follow(text)


def test_docstring_examples():
    results = [doctest.testmod(importlib.import_module(name)) for name in MODULES]
    assert sum(result.attempted for result in results) > 5
    assert not any(result.failed for result in results)
