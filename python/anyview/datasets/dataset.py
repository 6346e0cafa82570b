"""Labelled clips, with who performed them and which camera saw them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from anyview.clips.clip import Clip
from anyview.recognition.labels import plain


class Sample(NamedTuple):
    """``clip`` is a path where reading is costly, as with videos. Recognizers accept both."""

    clip: Clip | Path
    label: str
    subject: str | None = None
    camera: str | None = None

    @property
    def name(self) -> str:
        return str(self.clip.name if isinstance(self.clip, Clip) else self.clip)


@dataclass(frozen=True)
class Dataset:
    """Samples, also readable as the parallel lists that ``Recognizer.fit`` takes.

    ``splits`` holds the training subjects of each published cross-subject split, and
    ``protocol`` names a published set's usual evaluation. ``ignored`` holds the files of a user's
    folder that were not taken as clips.
    """

    name: str
    samples: Sequence[Sample]
    splits: Sequence[frozenset[str]] = ()
    protocol: str | None = None
    ignored: Sequence[Path] = ()

    def __len__(self) -> int:
        return len(self.samples)

    def __iter__(self) -> Iterator[Sample]:
        return iter(self.samples)

    def __repr__(self) -> str:
        return f"<Dataset {self.name}: {len(self)} clips of {len(set(self.labels))} actions>"

    @property
    def clips(self) -> list[Clip | Path]:
        return [sample.clip for sample in self]

    @property
    def labels(self) -> list[str]:
        return [plain(sample.label) for sample in self]

    @property
    def subjects(self) -> list[str] | None:
        return _if_all_known(sample.subject for sample in self)

    @property
    def cameras(self) -> list[str] | None:
        return _if_all_known(sample.camera for sample in self)

    @property
    def groups(self) -> list[str] | None:
        """For ``Recognizer.fit``: the subjects if there are several, else the cameras if so."""
        candidates = (self.subjects, self.cameras)
        return next((names for names in candidates if names and len(set(names)) > 1), None)


def _if_all_known(values: Iterable[str | None]) -> list[str] | None:
    given = list(values)
    known = [plain(value) for value in given if value is not None]
    return known if len(known) == len(given) else None
