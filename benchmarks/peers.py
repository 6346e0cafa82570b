"""aeon's MiniRocket, set up to compete on skeleton clips."""

import warnings
from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from aeon.classification.convolution_based import MiniRocketClassifier
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin

from anyview import Clip, stages

FRAMES = 32

# Turning a body to face front makes one of its hips' coordinates constant.
warnings.filterwarnings("ignore", "Data seen by instance of MiniRocket")


def series(clip: Clip) -> NDArray[np.float32]:
    """Channels x frames: the joints, hip-centred, turned to face front and scaled by body size.

    MiniRocket has no invariance of its own, so this gives it the library's.
    """
    body, times = stages.clean(clip)
    body = stages.face_front(body - body[:, :1], clip.layout)[:, 1:]
    body /= max(float(np.linalg.norm(body, axis=2).mean()), 1e-9)
    at = np.linspace(times[0], times[-1], FRAMES)
    channels = body.reshape(len(body), -1).T
    return np.array([np.interp(at, times, channel) for channel in channels], np.float32)


class MiniRocket(ClassifierMixin, BaseEstimator):
    """aeon's classifier with its default 10,000 kernels, behind the interface of a `Recognizer`.

    To time aeon alone, call `prepare` first and then time `predict_prepared`.
    """

    descriptor = "minirocket"

    def __init__(self, n_jobs: int = 1, random_state: int = 0) -> None:
        self.n_jobs = n_jobs
        self.random_state = random_state

    @staticmethod
    def prepare(clips: Sequence[Clip]) -> NDArray[np.float32]:
        return np.stack([series(clip) for clip in clips])

    def fit(self, clips: Sequence[Clip], labels: Sequence[Any], groups: Any = None) -> Self:
        self.classifier_ = MiniRocketClassifier(n_jobs=self.n_jobs, random_state=self.random_state)
        self.classifier_.fit(self.prepare(clips), np.asarray(labels))
        self.classes_ = self.classifier_.classes_
        return self

    def predict_prepared(self, prepared: NDArray[np.float32]) -> NDArray[Any]:
        return self.classifier_.predict(prepared)

    def predict(self, clips: Sequence[Clip]) -> NDArray[Any]:
        return self.predict_prepared(self.prepare(clips))
