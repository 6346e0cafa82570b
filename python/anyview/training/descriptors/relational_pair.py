"""The relational descriptor of two people."""

from collections.abc import Sequence

import numpy as np

from anyview.clips.clip import Clip
from anyview.clips.scene import torsos_apart
from anyview.training import Examples
from anyview.training.channels import clip_channels
from anyview.training.descriptors.base import Descriptor, Learned
from anyview.training.descriptors.relational import Relational
from anyview.training.descriptors.relational_units import draw_units, measure
from anyview.training.joining import parted
from anyview.training.prior.pairing import unrelated_pairs
from anyview.training.sight import has_gravity, hidden_joints

_SCALING_CLIPS = 128
# A stream follows two people up to this many times as far apart as in most training scenes.
_REACH = 1.3


class RelationalPair(Descriptor):
    """Learns from joined clips, with the settings of `Relational`. Sides and pace never count."""

    name, people = Relational.name, 2
    min_confidence, sees_gravity = Relational.min_confidence, True

    def __init__(self, settings: Relational) -> None:
        self.settings = settings

    def everyday(
        self, clips: Sequence[Clip], count: int, random: np.random.Generator
    ) -> list[Clip]:
        return unrelated_pairs(clips, count, random)

    def learn(self, examples: Examples) -> Learned:
        settings, clips, count = self.settings, examples.clips, self.settings._count()
        people = [parted(clip) for clip in clips]
        channels = clip_channels(people[0][0].layout, 2, has_gravity(clips), roams=True)
        state = self.common_state([two[0] for two in people], examples.threads) | channels.entries
        state |= {"focus": True, "sided_pairs": 0, "paced_pairs": 0, "pace_limits": np.empty(0)}
        state["hidden_joints"] = hidden_joints([person for two in people for person in two])
        acting = np.flatnonzero(examples.targets != examples.background)
        farthest = [torsos_apart(*people[index]).max(initial=0) for index in acting]
        state["reach"] = _REACH * float(np.quantile(farthest, 0.95)) or 1e6

        seed = examples.seed if settings.random_state is None else settings.random_state
        random = np.random.default_rng(seed)
        usual = measure(state, self.everyday(clips, _SCALING_CLIPS, random), examples.threads)[1]
        state |= draw_units(count, channels, usual, random)
        return Learned(state, shrinkage=settings.shrinkage, C=settings.C)
