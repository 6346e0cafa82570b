"""The unlabelled time of recordings, as movement that is mostly no action."""

from collections.abc import Iterator, Sequence

import numpy as np

from anyview import _core
from anyview.clips.clip import Clip

_SHORTEST_SECONDS = 0.5


def idle_stretches(gaps: Sequence[Clip], model: _core.Model) -> Iterator[Clip]:
    """The gaps, less what a first model finds in them: people leave repetitions unlabelled."""
    for gap in gaps:
        found = [
            time for start, end, *_ in _core.segment(model, gap._native) for time in (start, end)
        ]
        for start, end in np.reshape([gap.times[0], *found, gap.times[-1]], (-1, 2)):
            if end - start >= _SHORTEST_SECONDS:
                yield gap.between(start, end)
