"""Checks on the files that a command will write, made before its slow work."""

import os
from collections.abc import Iterable
from pathlib import Path

from anyview._support.errors import InputError
from anyview.cli.output_kinds import Kind


def check_output(path: Path, kind: Kind, inputs: Iterable[object], force: bool) -> None:
    """``inputs`` may hold files and folders of frames. Other objects are passed over."""
    if not path.parent.is_dir():
        raise InputError(f"{path} cannot be written: there is no folder {path.parent}.")
    if not os.access(path.parent, os.W_OK):
        raise InputError(f"{path} cannot be written: {path.parent} is read-only.")
    if path.exists():
        for source in inputs:
            if isinstance(source, Path) and source.exists() and _is_or_holds(source, path):
                raise InputError(f"{path} is one of the inputs. Choose another name to write to.")
    if kind.suffixes and path.suffix.lower() not in kind.suffixes:
        raise InputError(f"{path} must end in one of {', '.join(sorted(kind.suffixes))}.")
    if path.is_file() and path.stat().st_size and not (force or kind.made_by_anyview(path)):
        raise InputError(
            f"{path} exists, and is not {kind.name} that anyview wrote. Choose another name, or "
            "replace it with --force."
        )


def _is_or_holds(source: Path, path: Path) -> bool:
    return source.samefile(path) or source.samefile(path.parent)
