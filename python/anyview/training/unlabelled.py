"""The unlabelled time of recordings, as movement that is mostly no action."""

from collections.abc import Iterator, Sequence

import numpy as np

from anyview import _core
from anyview.clips.clip import Clip
from anyview.training.heads import Heads, model_of

_SHORTEST_SECONDS = 0.5


def idle_stretches(gaps: Sequence[Clip], first: Heads) -> Iterator[Clip]:
    """The gaps, less what a first model finds in them: people leave repetitions unlabelled."""
    model, people = model_of(first.with_each({"needs_up": False})), first.shared["people"]
    for gap in gaps:
        found = [time for it in _core.segment(model, gap._native, people) for time in it[:2]]
        for start, end in np.reshape([gap.times[0], *found, gap.times[-1]], (-1, 2)):
            if end - start >= _SHORTEST_SECONDS:
                yield gap.between(start, end)
