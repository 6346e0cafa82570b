"""The two small blocks of features that only some classes need: one for sides, one for pace."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import euclidean_distances

from anyview import _core
from anyview._support.arrays import Floats
from anyview.training import Examples
from anyview.training.descriptors.base import describe
from anyview.training.descriptors.relational_units import PAIR_FEATURES
from anyview.training.discriminants import Emphasis, held_out_scores
from anyview.training.matrices import centre, rounded_gram_matrix
from anyview.training.state import State

# The blocks reuse one unit in this many, but enough pairs of groups to see every limb.
_SHARE, _FEWEST_PAIRS = 8, 4
# Unit for unit, twins differ this many times more in the sided or the paced block than in the main
# one. Unrelated actions of the development sets reach 2 and 8.
_TWIN_RATIOS = 3, 12

# The weight of a block that is known to matter, and of one that only breaks ties.
STRONG, WEAK = 2.0, 0.7


class Extras(NamedTuple):
    """The weight of each block; zero leaves it out."""

    sided: float
    paced: float

    def applied(self, state: State) -> State:
        pairs = max(-(-state["unit_pairs"] // _SHARE), min(state["unit_pairs"], _FEWEST_PAIRS))
        return state | {
            "sided_pairs": pairs if self.sided else 0,
            "paced_pairs": pairs if self.paced else 0,
        }


def choose_extras(
    options: Sequence[Extras], state: State, examples: Examples, shrinkage: float
) -> list[Extras]:
    """Each class's best option. A strong block has to earn its place, in one of two ways."""
    if len(options) == 1:
        return [options[0]] * examples.class_count
    state = Extras(1, 1).applied(state)
    features = describe(state, examples.clips, examples.threads)
    centre(features)
    blocks = np.split(features, np.cumsum(_block_sizes(state))[:-1], axis=1)
    truth = np.eye(examples.class_count, dtype=np.float32)[examples.targets]
    shares = truth / truth.sum(axis=0)
    # Classes that only a block tells apart have a held-out error of 0.5 a clip without it. A block
    # that helps a little has found a habit of the performers or, in a small class, chance.
    price = 0.1 + 0.35 / np.sqrt(truth.sum(axis=0))
    # Folds alone would miss twins whenever one take is on both sides, seen by several cameras.
    twins = _has_twin([shares.T @ block for block in blocks])
    # Unrelated gestures may differ mostly in side or in pace, so the folds alone decide.
    twins &= not (state["gestures"] and examples.folds)
    costs = np.equal(options, STRONG) @ np.where(twins, -1, price)
    main, sided, paced = (rounded_gram_matrix(block, examples.threads) for block in blocks)
    for cost, option in zip(costs, options, strict=True):
        gram = main + option.sided**2 * sided + option.paced**2 * paced
        if examples.folds:
            errors = held_out_scores(gram, examples, shrinkage) - truth
            cost += np.square(errors).sum(axis=0) / truth.sum(axis=0)
    return [options[best] for best in costs.argmin(axis=0)]


def emphasis_of(chosen: Sequence[Extras], state: State) -> Emphasis:
    """Each class heeds the units, and its own choice of extras."""
    return Emphasis(_block_sizes(state), np.array([(1, *own) for own in chosen], np.float32))


def sided_classes(emphasis: Emphasis) -> NDArray[np.bool_]:
    return np.asarray(emphasis.gains[:, 1] == STRONG)


def _has_twin(means: Sequence[Floats]) -> NDArray[np.bool_]:
    """Extra blocks x classes: whether another class's mean differs there, and little elsewhere."""
    main, *extra = (euclidean_distances(block, squared=True) for block in means)
    main *= means[1].shape[1] / means[0].shape[1]
    pairs = zip(extra, _TWIN_RATIOS, strict=True)
    return np.array([(gaps > ratio * main + 1e-6).any(axis=1) for gaps, ratio in pairs])


def _block_sizes(state: State) -> list[int]:
    pairs = state["unit_pairs"], state["sided_pairs"], _core.PACES * state["paced_pairs"]
    return [PAIR_FEATURES * count for count in pairs]
