"""Labelled clips, with who performed them and which camera saw them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from anyview._support.spelling import name_key
from anyview.clips.excerpt import Excerpt, name_of
from anyview.clips.scene import Skeletons
from anyview.recognition.labels import plain

_PARTS = {
    "train": ("train", "training", "trainval"),
    "test": ("test", "testing", "holdout", "heldout"),
    "validation": ("val", "valid", "validate", "validation", "dev", "eval", "evaluation"),
    "unused": ("", "unused", "none", "na", "exclude", "excluded", "ignore"),
}


class Sample(NamedTuple):
    """``clip`` is a path or an excerpt where reading is costly. Recognizers accept all three.

    ``excerpt`` says where in a recording it lies, also once ``clip`` holds the skeletons.
    ``splits`` has the heading and the cell of each column of its list that divides the clips.
    """

    clip: Skeletons | Path | Excerpt
    label: str
    subject: str | None = None
    camera: str | None = None
    excerpt: Excerpt | None = None
    splits: tuple[tuple[str, str], ...] = ()

    @property
    def name(self) -> str:
        return name_of(self.excerpt or self.clip)

    @property
    def path(self) -> Path:
        """The file that it comes from."""
        return Path(name_of(self.excerpt.recording if self.excerpt else self.clip))


class Recording(NamedTuple):
    """An uncut recording, with (start, end, label) of its ``ranges`` in order of time.

    ``clip`` is a path where reading is costly. Of several subjects, ``subject`` is the first.
    """

    clip: Skeletons | Path
    subject: str | None
    ranges: list[tuple[float, float, str]]
    camera: str | None = None

    @property
    def path(self) -> Path:
        return Path(name_of(self.clip))


@dataclass(frozen=True)
class Dataset:
    """Samples, also readable as the parallel lists that ``Recognizer.fit`` takes.

    ``splits`` holds the training subjects of each published cross-subject split, and
    ``protocol`` names a published set's usual evaluation. ``ignored`` holds the files that were
    not taken as clips, and ``notes`` says what else was passed over.
    """

    name: str
    samples: Sequence[Sample]
    splits: Sequence[frozenset[str]] = ()
    protocol: str | None = None
    ignored: Sequence[Path] = ()
    notes: Sequence[str] = ()

    def __len__(self) -> int:
        return len(self.samples)

    def __iter__(self) -> Iterator[Sample]:
        return iter(self.samples)

    def __repr__(self) -> str:
        return f"<Dataset {self.name}: {len(self)} clips of {len(set(self.labels))} actions>"

    @property
    def clips(self) -> list[Skeletons | Path | Excerpt]:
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
    def recordings(self) -> list[Recording]:
        """The recordings that the samples are ranges of."""
        found: dict[Skeletons | Path, Recording] = {}
        for _, label, subject, camera, excerpt, _ in self:
            if excerpt:
                new = Recording(excerpt.recording, subject, [], camera)
                found.setdefault(new.clip, new).ranges.append((excerpt.start, excerpt.end, label))
        return [it._replace(ranges=sorted(it.ranges)) for it in found.values()]

    @property
    def grouping(self) -> str | None:
        """The first of "subjects", "cameras" and "recordings" of which there are several."""
        return next((kind for kind, names in self._groupings() if len(set(names or ())) > 1), None)

    @property
    def groups(self) -> list[str] | None:
        """For ``Recognizer.fit``: each sample's subject, camera or recording, by ``grouping``."""
        return dict(self._groupings()).get(self.grouping or "")

    def _groupings(self) -> list[tuple[str, list[str] | None]]:
        ranged = any(sample.excerpt for sample in self)
        files = [str(sample.path) for sample in self] if ranged else None
        return [("subjects", self.subjects), ("cameras", self.cameras), ("recordings", files)]


def part_of_split(cell: str) -> str | None:
    """Whether it says "train", "test", "validation" or "unused"."""
    key = name_key(cell)
    return next((part for part, words in _PARTS.items() if key in words), None)


def _if_all_known(values: Iterable[str | None]) -> list[str] | None:
    given = list(values)
    known = [plain(value) for value in given if value is not None]
    return known if len(known) == len(given) else None
