"""What training needs besides a descriptor: folds, the SVM, and calibration."""

from anyview.training.examples import Examples
from anyview.training.folds import Fold, inner_folds
from anyview.training.svm import Machines, fit_svm

__all__ = ["Examples", "Fold", "Machines", "fit_svm", "inner_folds"]
