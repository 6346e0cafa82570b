"""What all descriptors share."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from anyview import _core
from anyview._support.arrays import Floats
from anyview._support.cores import thread_count
from anyview._support.errors import InputError
from anyview.clips.batches import ClipLike, native_clips
from anyview.clips.clip import Clip
from anyview.layouts import Layout
from anyview.pose.inputs import as_clips
from anyview.pose.settings import PoseSettings
from anyview.training import Examples, Machines
from anyview.training.descriptors.state import State, to_entries


class Descriptor(BaseEstimator):
    """The training side of a descriptor. Its features are computed by its C++ namesake."""

    name: ClassVar[str]
    min_confidence: ClassVar[float] = 0.0
    """A joint counts as missing in the frames where its confidence is lower."""

    def learn(self, examples: Examples) -> tuple[State, Machines]:
        """The state that the C++ descriptor is built from, and a machine for each class."""
        raise NotImplementedError

    def common_state(self, clips: Sequence[Clip], threads: int) -> State:
        """The entries that every descriptor has: the layout, and the clips' mean skeleton."""
        if not clips:
            raise InputError("there are no clips to learn from")
        layout = clips[0].layout
        with native_clips(clips, layout) as batch:
            lengths, rest = layout._body.measure(batch, threads)
        return layout.to_record() | {
            "descriptor": self.name,
            "min_confidence": float(self.min_confidence),
            "bone_lengths": np.array(lengths, np.float32),
            "rest_bones": np.array(rest, np.float32),
        }


class Transformer(TransformerMixin, Descriptor):
    """A descriptor whose features need no labels, so that it also works in a `Pipeline`."""

    def fit_state(self, clips: Sequence[Clip], threads: int) -> State:
        raise NotImplementedError

    def fit(self, clips: Iterable[ClipLike], labels: Any = None) -> Self:
        examples = as_clips(clips)
        self.state_ = self.fit_state(examples, thread_count(None))
        self.pose_source_ = examples[0].pose_source
        return self

    def transform(self, clips: Iterable[ClipLike]) -> Floats:
        """Features, clips x n."""
        check_is_fitted(self)
        examples = as_clips(clips, PoseSettings().matching(self.pose_source_))
        return describe(self.state_, examples, thread_count(None))


def describe(state: State, clips: Sequence[Clip], threads: int) -> Floats:
    """Features, clips x n, from the C++ descriptor that `state` defines."""
    descriptor = _core.Descriptor(to_entries(state))
    with native_clips(clips, Layout.from_record(state)) as batch:
        return descriptor.describe(batch, threads)
