"""What an explanation asks of a model, which cannot be imported from here."""

from collections.abc import Iterable, Sequence
from typing import Any, Protocol

from anyview import _core
from anyview._support.arrays import Floats, Labels
from anyview.clips.batches import ClipLike
from anyview.clips.clip import Clip
from anyview.clips.scene import Skeletons
from anyview.layouts import Layout
from anyview.pose.settings import PoseSettings
from anyview.recognition.answers import Result, Segment


class Judge(Protocol):
    n_jobs: int | None
    classes_: Labels
    layout_: Layout
    kinds_: dict[Any, str]
    _native: _core.Model
    _labels: Any

    @property
    def threshold_(self) -> float: ...
    def recognize(self, clip: ClipLike) -> Result: ...
    def _is_long(self, seconds: float, longest: float | None = None) -> bool: ...
    def _pose(self) -> PoseSettings: ...
    def _read(self, clips: Iterable[ClipLike]) -> list[Skeletons]: ...
    def _scores(self, clip: Skeletons) -> tuple[int, Floats]: ...
    def _segment_people(
        self, people: Sequence[Clip], together: Sequence[Clip], threshold: float | None = None
    ) -> list[Segment]: ...
