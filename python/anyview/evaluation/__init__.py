"""Accuracy and events, on unseen cameras, people and recordings."""

from anyview.evaluation.confusion import Confusion
from anyview.evaluation.events.report import EventReport
from anyview.evaluation.events.run import evaluate_events
from anyview.evaluation.protocols import PROTOCOLS, make_folds
from anyview.evaluation.report import Report
from anyview.evaluation.run import evaluate

__all__ = [
    "PROTOCOLS",
    "Confusion",
    "EventReport",
    "Report",
    "evaluate",
    "evaluate_events",
    "make_folds",
]
