"""A model's heads for one number of people: the whole body, and the body without some parts."""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from anyview import _core
from anyview.layouts import Layout
from anyview.layouts.layout import RECORD_FIELDS
from anyview.layouts.rig import rig_of
from anyview.training.calibration import THRESHOLD
from anyview.training.state import State, to_entries


class Heads(NamedTuple):
    shared: State
    own: dict[str, State]
    """What each head has to itself, by its name. The first is the whole body's."""

    def states(self) -> list[State]:
        return [self.shared | own for own in self.own.values()]

    def with_each(self, shared: State, own: list[State] | None = None) -> "Heads":
        more = zip(self.own.items(), own or [{}] * len(self.own), strict=True)
        return Heads(self.shared | shared, {name: old | new for (name, old), new in more})


def heads_for(state: State, handless: State | None = None) -> Heads:
    """The heads that a descriptor's state calls for, before they have learned anything."""
    layout, hidden = Layout.from_record(state), set(state["hidden_joints"].tolist())
    joints = range(len(layout.body_names))
    parts = {name: set(own) for name, own in rig_of(layout, state["people"]).parts.items()}
    # Each set of joints to ignore, under the name of the fewest parts that make it up.
    names: dict[frozenset[int], str] = {}
    for count in range(len(parts) + 1):
        for absent in combinations(parts, count):
            ignored = frozenset(hidden.union(*(parts[name] for name in absent)))
            names.setdefault(ignored, f"no {' or '.join(absent)}" if absent else "whole")
    names.pop(frozenset(joints), None)

    own: dict[str, State] = {}
    for ignored, name in names.items():
        needed = [it for it in parts.values() if it - ignored]
        numbers = [next((n for n, it in enumerate(needed, 1) if at in it), 0) for at in joints]
        own[name] = {"parts": np.array(numbers)}
        if ignored != hidden:
            own[name]["hidden_joints"] = np.array(sorted(ignored))
        if handless and parts["hands"] <= ignored:
            own[name] |= handless
    return Heads(state, own)


def ignores_hands(state: State) -> bool:
    """Whether a head's layout has hands, and the head does without them."""
    wrists = Layout.from_record(state)._body.hands
    return bool(wrists) and set(wrists) <= set(state["hidden_joints"])


def model_of(*groups: Heads, **entries: str | list[str]) -> _core.Model:
    """`entries` are those of the model as a whole."""
    record: State = {field: groups[0].shared[field] for field in RECORD_FIELDS}
    record |= {"threshold": THRESHOLD, "heads": [], **entries}
    for shared, heads in groups:
        group = ("body", "pair")[shared["people"] - 1]
        record |= {f"{group}.{k}": v for k, v in shared.items() if k not in RECORD_FIELDS}
        for name, own in heads.items():
            record["heads"].append(f"{group}.{name}")
            record |= {f"{group}.{name}.{k}": v for k, v in own.items()}
    return _core.Model(to_entries(record))
