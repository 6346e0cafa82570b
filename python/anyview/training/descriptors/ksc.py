"""Kinematic Spline Curves."""

from collections.abc import Sequence

from anyview.clips.clip import Clip
from anyview.training import Examples, fit_svm
from anyview.training.descriptors.base import Learned, Transformer, describe
from anyview.training.descriptors.feature_names import ksc_names
from anyview.training.state import State


class KSC(Transformer):
    """Each joint's position, velocity and acceleration at even steps of the motion.

    Args:
        samples: The number of steps.
        tvr: What the steps are even in: "npmse" (distance moved), "nae" (kinetic energy) or "time".
        smoothing: The standard deviation of the smoothing, in seconds.
        motion_weight: How much velocity and acceleration count beside position.
        C: The SVM's penalty for errors; lower is more regularised.
    """

    name = "ksc"
    feature_names = staticmethod(ksc_names)

    def __init__(
        self,
        samples: int = 16,
        tvr: str = "npmse",
        smoothing: float = 1 / 15,
        motion_weight: float = 1.0,
        C: float = 1.0,
    ) -> None:
        self.samples = samples
        self.tvr = tvr
        self.smoothing = smoothing
        self.motion_weight = motion_weight
        self.C = C

    def fit_state(self, clips: Sequence[Clip], threads: int) -> State:
        return self.common_state(clips, threads) | {
            "samples": self.samples,
            "tvr": self.tvr,
            "smoothing": float(self.smoothing),
            "motion_weight": float(self.motion_weight),
        }

    def learn(self, examples: Examples) -> Learned:
        state = self.fit_state(examples.clips, examples.threads)
        if examples.class_count == 1:
            return Learned(state)
        features = describe(state, examples.clips, examples.threads)
        return Learned(state, fit_svm(features, examples, self.C, balance="classes"))
