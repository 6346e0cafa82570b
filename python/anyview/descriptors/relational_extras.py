"""The two small blocks of features that only some classes need: one for sides, one for pace."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from anyview.descriptors.base import describe
from anyview.descriptors.relational_channels import PACES
from anyview.descriptors.relational_units import PAIR_FEATURES
from anyview.descriptors.state import State
from anyview.training import Examples
from anyview.training.discriminants import Discriminants, fit_discriminants

# The blocks reuse one unit in this many.
_SHARE = 8


class Extras(NamedTuple):
    """The weight of each block; zero leaves it out."""

    sided: float
    paced: float

    def applied(self, state: State) -> State:
        pairs = -(-state["unit_pairs"] // _SHARE)
        return state | {
            "sided_pairs": pairs if self.sided else 0,
            "paced_pairs": pairs if self.paced else 0,
        }

    def column_weights(self, state: State) -> NDArray[np.float32]:
        """The weight of each of the features that `state` gives."""
        pairs = [state["unit_pairs"], state["sided_pairs"], PACES * state["paced_pairs"]]
        return np.repeat(np.array([1, *self], np.float32), PAIR_FEATURES * np.array(pairs))


def choose_extras(
    options: Sequence[Extras], state: State, examples: Examples, shrinkage: float
) -> list[Extras]:
    """Each class's best option on the inner folds, where a block has to earn its place."""
    if len(options) == 1:
        return [options[0]] * examples.class_count
    truth = np.eye(examples.class_count, dtype=np.float32)[examples.targets]
    sizes = truth.sum(axis=0)
    # Classes that only a block tells apart have an error of 0.5 a clip without it. A block that
    # helps a little has found a habit of the performers, or, in a small class, chance.
    price = 0.12 + 0.25 / np.sqrt(sizes)
    costs = []
    for option in options:
        errors = np.square(_discriminate(option, state, examples, shrinkage).held_out - truth)
        costs.append(errors.sum(axis=0) / sizes + price * np.count_nonzero(option))
    return [options[best] for best in np.argmin(costs, axis=0)]


def fit_with_extras(
    chosen: Sequence[Extras], state: State, examples: Examples, shrinkage: float
) -> tuple[State, Discriminants]:
    """The state with the blocks that any class uses, and discriminants that use only their own."""
    union = Extras(*np.max(chosen, axis=0))
    state = union.applied(state)
    found = Discriminants.zeros(len(chosen), len(union.column_weights(state)), len(examples.clips))
    for extras in set(chosen):
        classes = np.flatnonzero([own == extras for own in chosen])
        columns = np.flatnonzero(extras.column_weights(state))
        weights, bias, fitted, held_out = _discriminate(extras, state, examples, shrinkage)
        found.weights[np.ix_(classes, columns)] = weights[classes]
        found.bias[classes] = bias[classes]
        found.fitted[:, classes] = fitted[:, classes]
        found.held_out[:, classes] = held_out[:, classes]
    return state, found


def _discriminate(
    extras: Extras, state: State, examples: Examples, shrinkage: float
) -> Discriminants:
    state = extras.applied(state)
    features = describe(state, examples.clips, examples.threads)
    gains = extras.column_weights(state)
    features *= gains
    found = fit_discriminants(features, examples, shrinkage)
    return found._replace(weights=found.weights * gains)
