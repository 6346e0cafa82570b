"""Checks on the files that a command will write, made before its slow work."""

import os
from collections.abc import Iterable
from itertools import count
from pathlib import Path

from anyview._support.errors import InputError
from anyview.cli.output_kinds import RECORDING, Kind

STANDARD_INPUT = 0


def check_output(path: Path, kind: Kind, inputs: Iterable[object], force: bool) -> None:
    """``inputs`` may hold files, folders of frames and STANDARD_INPUT. Others are passed over."""
    if not path.parent.is_dir():
        raise InputError(f"{path} cannot be written: there is no folder {path.parent}.")
    if not os.access(path.parent, os.W_OK):
        raise InputError(f"{path} cannot be written: {path.parent} is read-only.")
    if path.exists():
        for source in inputs:
            if _is_or_holds(source, path):
                raise InputError(f"{path} is one of the inputs. Choose another name to write to.")
    if kind.suffixes and path.suffix.lower() not in kind.suffixes:
        raise InputError(f"{path} must end in one of {', '.join(sorted(kind.suffixes))}.")
    if path.is_file() and path.stat().st_size and not (force or kind.made_by_anyview(path)):
        raise InputError(
            f"{path} exists, and is not {kind.name} that anyview wrote. Choose another name, or "
            "replace it with --force."
        )


def beside_recordings(path: Path) -> Path:
    """The first of seen.mp4, seen.2.mp4, seen.3.mp4 and so on that holds no recording."""
    names = (path.with_stem(f"{path.stem}.{number}") for number in count(2))
    free = path
    while free.is_file() and RECORDING.made_by_anyview(free):
        free = next(names)
    return free


def _is_or_holds(source: object, path: Path) -> bool:
    if isinstance(source, int):
        return os.path.samestat(os.fstat(source), path.stat())
    if not (isinstance(source, Path) and source.exists()):
        return False
    return source.samefile(path) or source.samefile(path.parent)
