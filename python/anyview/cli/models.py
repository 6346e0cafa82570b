"""Saved models, set up as a command's options say."""

from pathlib import Path

from anyview.pose.settings import PoseSettings
from anyview.recognition.model import Model, load


def load_model(path: Path, pose: PoseSettings, jobs: int | None, threshold: float | None) -> Model:
    model = load(path)
    model.n_jobs, model.pose = jobs, pose
    if threshold is not None:
        model.threshold_ = threshold
    return model
