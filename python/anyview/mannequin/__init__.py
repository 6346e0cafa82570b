"""An animated mannequin, as skeletons or as video, for the demo, tests and benchmarks.

>>> from anyview import mannequin
>>> take = mannequin.perform(["wave", "kick"], seed=1, pause=1.0)
>>> [label for start, end, label in take.ranges]
['wave', 'kick']
>>> take.clip("kinect20", heading=45).joints.shape[1:]
(20, 3)
"""

from anyview.mannequin.interactions import INTERACTIONS, Gathering, interact
from anyview.mannequin.performance import (
    ACTIONS,
    GESTURES,
    Performance,
    Range,
    labelled_clips,
    perform,
)

__all__ = [
    "ACTIONS",
    "GESTURES",
    "INTERACTIONS",
    "Gathering",
    "Performance",
    "Range",
    "interact",
    "labelled_clips",
    "perform",
]
