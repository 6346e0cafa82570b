"""Kinematic Spline Curves."""

from collections.abc import Sequence

from anyview.clip import Clip
from anyview.descriptors.base import Transformer, describe
from anyview.descriptors.state import State
from anyview.training import Examples, Machines, fit_svm


class KSC(Transformer):
    """Each joint's position, velocity and acceleration at even steps of the motion.

    Args:
        samples: The number of steps.
        tvr: What the steps are even in: "npmse" (distance moved), "nae" (kinetic energy) or "time".
        smoothing: The standard deviation of the smoothing, in seconds.
        time_unit: Velocity and acceleration are per this many seconds, which sets their weight.
        C: The SVM's penalty for errors; lower is more regularised.
    """

    name = "ksc"

    def __init__(
        self,
        samples: int = 16,
        tvr: str = "npmse",
        smoothing: float = 1 / 15,
        time_unit: float = 2 / 15,
        C: float = 1.0,
    ) -> None:
        self.samples = samples
        self.tvr = tvr
        self.smoothing = smoothing
        self.time_unit = time_unit
        self.C = C

    def fit_state(self, clips: Sequence[Clip], threads: int) -> State:
        return self.common_state(clips, threads) | {
            "samples": self.samples,
            "tvr": self.tvr,
            "smoothing": float(self.smoothing),
            "time_unit": float(self.time_unit),
        }

    def learn(self, examples: Examples) -> tuple[State, Machines]:
        state = self.fit_state(examples.clips, examples.threads)
        return state, fit_svm(describe(state, examples.clips, examples.threads), examples, self.C)
