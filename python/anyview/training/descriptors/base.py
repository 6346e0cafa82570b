"""What all descriptors share."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.metadata_routing import UNUSED
from sklearn.utils.validation import check_is_fitted

from anyview import _core
from anyview._support.arrays import Floats, Labels
from anyview._support.cores import thread_count
from anyview._support.errors import InputError
from anyview.clips.batches import ClipLike, alike, native_clips
from anyview.clips.clip import Clip
from anyview.layouts import Layout
from anyview.pose.inputs import as_clips
from anyview.pose.settings import PoseSettings
from anyview.training import Examples, Machines
from anyview.training.discriminants import Emphasis
from anyview.training.prior import everyday_movement
from anyview.training.sight import hidden_joints
from anyview.training.state import State, to_entries


class Learned(NamedTuple):
    state: State
    """What the C++ descriptor is built from."""
    machines: Machines | None = None
    """None leaves the ranking to the discriminants, and an SVM on them, with the settings below."""
    emphasis: Emphasis | None = None
    shrinkage: float = 0.02
    C: float = 1.0
    handless: State | None = None
    """What differs from `state` for the heads that ignore a body's hands."""


class Descriptor(BaseEstimator):
    """The training side of a descriptor. Its features are computed by its C++ namesake."""

    name: ClassVar[str]
    people: ClassVar[int] = 1
    sees_gravity: ClassVar[bool] = False
    """If not, postures are checked apart from its features."""
    min_confidence: ClassVar[float] = 0.0
    """A joint counts as missing in the frames where its confidence is lower."""

    def learn(self, examples: Examples) -> Learned:
        raise NotImplementedError

    def everyday(
        self, clips: Sequence[Clip], count: int, random: np.random.Generator
    ) -> list[Clip]:
        """Movement that is no action in particular, by the bodies in the clips."""
        return everyday_movement(clips, count, random)

    def common_state(self, clips: Sequence[Clip], threads: int) -> State:
        """The entries that every descriptor has: the layout, and the clips' mean skeleton."""
        if not clips:
            raise InputError("there are no clips to learn from")
        layout = clips[0].layout
        with native_clips(clips, layout) as batch:
            lengths, rest = layout._body.measure(batch, threads)
        rest_bones = np.array(rest, np.float32).reshape(-1, 3)
        if layout.torso and layout._body.hands:  # A finger has no usual place in the torso's axes.
            rest_bones[layout._body.hands[0] :] = 0
        return layout.to_record() | {
            "descriptor": self.name,
            "people": self.people,
            "dimensions": clips[0].joints.shape[2],
            "grounds": self.people == 1,  # The places of two people are given.
            "keeps_hidden_limbs": True,
            "min_confidence": float(self.min_confidence),
            "bone_lengths": np.array(lengths, np.float32),
            "rest_bones": rest_bones.ravel(),
            "hidden_joints": hidden_joints(clips),
        }


class Transformer(TransformerMixin, Descriptor):
    """A descriptor whose features need no labels, so that it also works in a `Pipeline`."""

    # scikit-learn takes any argument that is not called X or y for metadata.
    __metadata_request__fit: ClassVar = {"clips": UNUSED, "labels": UNUSED}
    __metadata_request__transform: ClassVar = {"clips": UNUSED}

    def fit_state(self, clips: Sequence[Clip], threads: int) -> State:
        raise NotImplementedError

    def feature_names(self, state: State) -> list[str]:
        raise NotImplementedError

    def get_feature_names_out(self, input_features: Any = None) -> Labels:
        check_is_fitted(self)
        return np.array(self.feature_names(self.state_), object)

    def fit(self, clips: Iterable[ClipLike], labels: Any = None) -> Self:
        examples = alike(as_clips(clips))
        self.state_ = self.fit_state(examples, thread_count(None))
        _core.Descriptor(to_entries(self.state_))  # It checks the settings.
        self.pose_source_ = examples[0].pose_source
        return self

    def transform(self, clips: Iterable[ClipLike]) -> Floats:
        """Features, clips x n."""
        check_is_fitted(self)
        examples = as_clips(clips, PoseSettings().matching(self.pose_source_))
        return describe(self.state_, examples, thread_count(None))


def describe(
    state: State,
    clips: Sequence[Clip],
    threads: int,
    kind: Callable[[State], _core.Descriptor] = _core.Descriptor,
) -> Floats:
    """Features, clips x n, from the C++ descriptor that `state` defines."""
    descriptor = kind(to_entries(state))
    layout = Layout.from_record(state) if state["people"] == 1 else clips[0].layout
    with native_clips(clips, layout) as batch:
        return descriptor.describe(batch, threads)
