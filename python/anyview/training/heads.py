"""A model's heads for one number of people: the whole body, and the body without a part."""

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


def heads_for(state: State) -> Heads:
    """The heads that a descriptor's state calls for, before they have learned anything."""
    layout, hidden = Layout.from_record(state), state["hidden_joints"]
    whole = np.zeros(len(layout.body_names), int)
    own: dict[str, State] = {"whole": {"parts": whole}}
    for name, joints in rig_of(layout).parts.items():
        if set(joints) - set(hidden):
            whole[joints] = len(own)
            own[f"no {name}"] = {"parts": 0 * whole, "hidden_joints": np.union1d(hidden, joints)}
    return Heads(state, own)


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
