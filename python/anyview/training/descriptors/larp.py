"""LARP (Vemulapalli, Arrate and Chellappa, 2014)."""

import numpy as np

from anyview import stages
from anyview.training import Examples, Machines, fit_svm
from anyview.training.descriptors.base import Descriptor, Learned, describe


class LARP(Descriptor):
    """The relative poses of all bones, as curves in SE(3), warped onto each class's typical curve.

    Its features differ from class to class, so it is not a transformer.

    Args:
        frames: The length that curves are resampled to.
        bins: The Fourier bins kept for each segment of the pyramid.
        root: Whether to take square roots of the magnitudes, which the authors do not.
        rounds: The rounds of warping and averaging that make a class's nominal curve.
        smoothing: The standard deviation of the smoothing, in seconds.
        C: The SVM's penalty for errors; lower is more regularised.
    """

    name = "larp"

    def __init__(
        self,
        frames: int = 24,
        bins: int = 6,
        root: bool = True,
        rounds: int = 10,
        smoothing: float = 0.0,
        C: float = 10.0,
    ) -> None:
        self.frames = frames
        self.bins = bins
        self.root = root
        self.rounds = rounds
        self.smoothing = smoothing
        self.C = C

    def learn(self, examples: Examples) -> Learned:
        threads = examples.threads
        state = self.common_state(examples.clips, threads) | {
            "frames": self.frames,
            "bins": self.bins,
            "root": bool(self.root),
            "smoothing": float(self.smoothing),
        }
        # Until the state has nominal curves, the core describes a clip by its own curve.
        curves = describe(state, examples.clips, threads)
        curves = curves.reshape(len(curves), self.frames, -1)
        # They come from all the clips, so the inner folds are slightly optimistic.
        nominal = [
            stages.nominal_curve(curves[own], self.rounds, threads) for own in examples.members
        ]
        state["nominal"] = np.array(nominal)
        if examples.class_count == 1:
            return Learned(state)
        fitted = []
        for target, typical in enumerate(nominal):
            features = stages.fourier_pyramid(curves, self.bins, typical, self.root, threads)
            fitted.append(fit_svm(features, examples, self.C, [target]))
            del features  # One class's features are all that memory has to hold.
        weights, bias, held_out = zip(*fitted, strict=True)
        machines = Machines(
            np.vstack(weights), np.hstack(bias), np.hstack(held_out) if examples.folds else None
        )
        return Learned(state, machines)
