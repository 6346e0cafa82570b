"""Tells people from animals and things by their bones, with a sequential test."""

from anyview.pose.estimators.estimator import Pose
from anyview.pose.tracking.tuning import EVIDENCE, MISFIT


def is_well_formed(pose: Pose) -> bool:
    return pose.misfit is not None and pose.misfit < MISFIT[0]


class Anatomy:
    """The evidence that a body is human. Once proven, that holds: a fall distorts any skeleton."""

    def __init__(self) -> None:
        self.evidence = 0.0

    @property
    def is_human(self) -> bool:
        return self.evidence >= EVIDENCE[1]

    def weigh(self, pose: Pose, seconds: float = 1.0) -> None:
        """Takes a reading, `seconds` after the last. More than 15 a second tell nothing new."""
        if pose.misfit is None:
            self.evidence = EVIDENCE[1]
        elif not self.is_human:
            gain = (MISFIT[1] - pose.misfit) * min(15 * seconds, 1)
            self.evidence = max(EVIDENCE[0], self.evidence + gain)
