"""The steps that train, evaluate and demo share."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from anyview._support.errors import InputError
from anyview.cli.console import counted, note, progress
from anyview.datasets import Dataset, load
from anyview.pose.inputs import each_clip
from anyview.pose.settings import PoseSettings

if TYPE_CHECKING:
    from anyview.training.recognizer import Recognizer

_IGNORED_NAMES_SHOWN = 5


def new_recognizer(descriptor: str | None, jobs: int | None) -> "Recognizer":
    from anyview.training.recognizer import Recognizer

    return Recognizer(descriptor, n_jobs=jobs) if descriptor else Recognizer(n_jobs=jobs)


def load_dataset(path: Path, kind: str | None) -> Dataset:
    dataset = load(path, kind)
    if dataset.ignored:
        shown = ", ".join(map(str, dataset.ignored[:_IGNORED_NAMES_SHOWN]))
        more = ", ..." if len(dataset.ignored) > _IGNORED_NAMES_SHOWN else ""
        note(f"Not taken as clips ({counted(len(dataset.ignored), 'file')}): {shown}{more}")
    for text in dataset.notes:
        note(text)
    return dataset


def files_behind(dataset: Dataset, path: Path) -> Sequence[Path]:
    """What must not be overwritten. A training folder itself may receive the results."""
    return list({sample.path for sample in dataset}) + ([path] if path.is_file() else [])


def read_samples(
    dataset: Dataset, jobs: int | None, pose: PoseSettings
) -> tuple[Dataset, list[dict[str, str]]]:
    """The samples that could be read, now holding skeletons, and why the others could not."""
    usable, left_out = [], []
    reading = each_clip(dataset.clips, pose, n_jobs=jobs)
    for clip, sample in zip(progress(reading, "Reading clips", len(dataset)), dataset, strict=True):
        if not isinstance(clip, InputError):
            usable.append(sample._replace(clip=clip))
        else:
            note(f"Left out: {clip}")
            left_out.append({"file": sample.name, "cause": str(clip)})
    if lost := sorted(set(dataset.labels) - {sample.label for sample in usable}):
        raise InputError(
            f"No clip of {', '.join(map(repr, lost))} could be used. Replace those clips, or take "
            "the action out."
        )
    return replace(dataset, samples=usable), left_out
