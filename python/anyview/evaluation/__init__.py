"""Accuracy on unseen cameras and people."""

from anyview.evaluation.confusion import Confusion
from anyview.evaluation.protocols import PROTOCOLS, make_folds
from anyview.evaluation.report import Report
from anyview.evaluation.run import evaluate

__all__ = ["PROTOCOLS", "Confusion", "Report", "evaluate", "make_folds"]
