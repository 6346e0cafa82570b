"""The time between a recording's labelled ranges."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from anyview.clips.excerpt import Excerpt
from anyview.datasets.dataset import Sample


def with_gaps(samples: Sequence[Sample]) -> list[Sample]:
    """Gives each excerpt the unlabelled time after it, and a recording's first that before it too.

    Only the whole list knows what is unlabelled. A fold that left some ranges out would otherwise
    train on them.
    """
    ranges = defaultdict(list)
    for index, sample in enumerate(samples):
        if excerpt := sample.clip if isinstance(sample.clip, Excerpt) else sample.excerpt:
            ranges[excerpt.recording].append((excerpt.start, index, excerpt))
    marked = list(samples)
    for own in map(sorted, ranges.values()):
        labelled_until = -math.inf
        starts = [*(start for start, *_ in own[1:]), math.inf]
        for (start, index, excerpt), following in zip(own, starts, strict=True):
            gaps = [(labelled_until, start)] if labelled_until == -math.inf else []
            labelled_until = max(labelled_until, excerpt.end)
            gaps += [(labelled_until, following)] if labelled_until < following else []
            marked[index] = _cut_by(replace(excerpt, gaps=tuple(gaps)), samples[index])
    return marked


def _cut_by(excerpt: Excerpt, sample: Sample) -> Sample:
    """A clip that is already cut stays as it is, since published protocols train on clips alone."""
    clip = excerpt if isinstance(sample.clip, Excerpt) else sample.clip
    return sample._replace(clip=clip, excerpt=excerpt)
