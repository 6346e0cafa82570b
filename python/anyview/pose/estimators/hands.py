"""MediaPipe Hands (Zhang et al., 2020), which the core's tracker adds to BlazePose's bodies."""

from anyview import _core
from anyview._support.errors import SetupError
from anyview.layouts import Layout, get_layout
from anyview.pose.estimators.estimator import Estimator
from anyview.pose.networks.runtime import Runtime
from anyview.pose.networks.weights import HAND, HAND_OUTPUTS, PALM, PALM_OUTPUTS


def hand_reader(runtime: Runtime) -> _core.HandReader:
    palms = runtime.network(PALM, PALM_OUTPUTS)
    return _core.HandReader(palms, runtime.network(HAND, HAND_OUTPUTS))


def layout_of(estimator: Estimator, hands: bool) -> Layout:
    """That of the estimator's skeletons, with or without hands."""
    if hands and estimator.layout != "blazepose33":
        raise SetupError(f"hands need the joints of blazepose33, and not {estimator.layout}")
    return get_layout("blazepose75" if hands else estimator.layout)
