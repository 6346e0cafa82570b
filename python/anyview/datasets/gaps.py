"""The time between a recording's labelled ranges."""

import math
from collections.abc import Iterator

from anyview.clips.excerpt import Excerpt
from anyview.clips.scene import Skeletons
from anyview.datasets.dataset import Dataset, Recording, Sample
from anyview.pose.inputs import each_clip
from anyview.pose.settings import PoseSettings
from anyview.recognition.labels import BACKGROUND


def unlabelled(
    dataset: Dataset,
    pose: PoseSettings | None = None,
    *,
    n_jobs: int | None = None,
    shortest: float = 0.5,
) -> list[Sample]:
    """Background samples of the stretches before, between and after the labelled ranges.

    It reads the recordings, to keep only the stretches that last ``shortest`` seconds and show
    somebody. Each goes to the subject of its recording.
    """
    gaps = [(gap, it) for it in dataset.recordings for gap in _gaps(it, shortest)]
    clips = each_clip([gap for gap, _ in gaps], pose, n_jobs=n_jobs)
    return [
        Sample(clip, BACKGROUND, recording.subject, recording.camera, gap)
        for clip, (gap, recording) in zip(clips, gaps, strict=True)
        if isinstance(clip, Skeletons) and clip.duration >= shortest
    ]


def _gaps(recording: Recording, shortest: float) -> Iterator[Excerpt]:
    labelled_until = -math.inf
    for start, end, _ in [*recording.ranges, (math.inf, math.inf, "")]:
        if start - labelled_until > shortest:
            yield Excerpt(recording.clip, labelled_until, start)
        labelled_until = max(labelled_until, end)
