"""The clips that verifiers learn from: the real ones, variations on them, and decoys."""

import numpy as np

from anyview._support.arrays import Indices
from anyview.clips.clip import Clip
from anyview.training import decoys
from anyview.training.examples import Examples
from anyview.training.folds import Fold

_MAX_RECUT, _MAX_DECOYS, _MAX_EXCERPTS = 400, 800, 600
_DECOYS_PER_CLIP = 3


def practice_set(examples: Examples, background: int | None) -> Examples:
    """The examples, then made-up clips in their sources' folds. Decoys are one more class."""
    random = np.random.default_rng(examples.seed)
    fakes, sources = _decoys(examples, background, random)
    actions = np.flatnonzero(examples.targets != background)
    again = np.resize(random.permutation(actions), min(2 * len(actions), _MAX_RECUT))
    recut = [decoys.recut(examples.clips[clip], random) for clip in again]
    origins = np.r_[np.arange(len(examples.clips)), again, sources]
    return Examples(
        [*examples.clips, *recut, *fakes],
        np.r_[examples.targets, examples.targets[again], [examples.class_count] * len(fakes)],
        [Fold.holding_out(np.isin(origins, fold.test)) for fold in examples.folds],
        examples.threads,
        examples.seed,
    )


def _decoys(
    examples: Examples, background: int | None, random: np.random.Generator
) -> tuple[list[Clip], Indices]:
    """Decoys and their sources. Background clips give excerpts as long as the actions."""
    clips, idle = examples.clips, examples.targets == background
    actions = random.permutation(np.flatnonzero(~idle))
    count = min(max(_DECOYS_PER_CLIP * len(actions), 60), _MAX_DECOYS)
    sources = np.resize(actions, count)
    kinds = (np.arange(count) % len(actions) + np.arange(count) // len(actions)) % decoys.KINDS
    made = [decoys.decoy(clips[i], kind, random) for i, kind in zip(sources, kinds, strict=True)]
    if idle.any():
        lengths = np.array([clip.duration + 1e-3 for clip in clips]) * idle
        pauses = random.choice(len(clips), min(2 * count, _MAX_EXCERPTS), p=lengths / lengths.sum())
        made += [
            decoys.excerpt(clips[i], clips[random.choice(actions)].duration, random) for i in pauses
        ]
        sources = np.r_[sources, pauses]
    return made, sources
