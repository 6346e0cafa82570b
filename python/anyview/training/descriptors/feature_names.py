"""What each of a transformer's features measures, in the order in which the core writes them."""

from itertools import product

from anyview.layouts import Layout
from anyview.training.state import State

# Of two units that are pooled together, as in kernels/relational_units.cpp
_POOLS = (
    *("{a}_after_{b}", "{a}_min", "{a}_early_mean", "{a}_late_mean"),
    *("{b}_after_{a}", "{b}_min", "{b}_early_mean", "{b}_late_mean"),
    *("{a}_and_{b}_mean", "{a}_and_{b}_peak"),
)
_GROUP_UNITS = 8


def ksc_names(state: State) -> list[str]:
    """The axes are those of the torso at the start."""
    measures, steps = ("position", "velocity", "acceleration"), range(state["samples"])
    joints, axes = Layout.from_record(state).body_names, ("left", "up", "forward")
    return [
        f"{joint}_{measure}_{axis}_step{step}"
        for measure, step, joint, axis in product(measures, steps, joints, axes)
    ]


def relational_names(state: State) -> list[str]:
    """A unit is a random mix with no meaning of its own, but how it is pooled has one."""

    def block(prefix: str, pairs: int) -> list[str]:
        firsts = range(0, 2 * _GROUP_UNITS * pairs, 2 * _GROUP_UNITS)
        return [
            prefix + pool.format(a=f"unit{first + at}", b=f"unit{first + at + _GROUP_UNITS}")
            for first, pool, at in product(firsts, _POOLS, range(_GROUP_UNITS))
        ]

    names = block("", state["unit_pairs"]) + block("sided_", state["sided_pairs"])
    for pace in ("speed", "duration", "repetitions"):
        names += block(f"{pace}_times_", state["paced_pairs"])
    return names
