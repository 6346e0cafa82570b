"""Chooses between the CPU and CUDA by what really runs."""

import re
import sys
import warnings
from contextlib import redirect_stdout, suppress
from functools import cache, lru_cache
from importlib import metadata
from typing import Any

import numpy as np

from anyview._support.errors import SetupError
from anyview.pose.networks.weights import LANDMARK_OUTPUTS, LANDMARKS, NOT_INSTALLED

CPU_PROVIDER = "CPUExecutionProvider"
CUDA_PROVIDER = "CUDAExecutionProvider"
_PACKAGES = ("onnxruntime", "onnxruntime-gpu")
_BOTH_PACKAGES = (
    "both onnxruntime and onnxruntime-gpu are installed, and they overwrite each other's files; "
    "run `pip uninstall onnxruntime onnxruntime-gpu`, then install anyview[cpu] or anyview[gpu]"
)


def import_onnxruntime() -> Any:
    try:
        import onnxruntime
    except ModuleNotFoundError as error:
        raise SetupError(NOT_INSTALLED) from error
    return onnxruntime


def check_device_name(device: str) -> None:
    if not (isinstance(device, str) and re.fullmatch(r"auto|cpu|cuda(:\d+)?", device)):
        raise SetupError(f'device must be "auto", "cpu", "cuda" or "cuda:N", not {device!r}')


def device_in_use(device: str = "auto") -> str:
    """Where the networks run with this `device` setting: "cpu", "cuda" or "cuda:N".

    Raises InputError if CUDA is demanded and does not work.
    """
    check_device_name(device)
    return "cpu" if device == "cpu" else _working_device(device)


def open_session(model: bytes, device: str, threads: int) -> Any:
    """An onnxruntime session that is really on `device`."""
    runtime = import_onnxruntime()
    options = runtime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 3
    # Workers spin between the layers of one run, but leave the cores to the decoder after it.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    if device == "cpu":
        return runtime.InferenceSession(model, options, providers=[CPU_PROVIDER])
    settings = {
        "cudnn_conv_algo_search": "HEURISTIC",  # The default search is slow to start.
        "use_tf32": 0,  # Full precision, as on the CPU, with which the pose cache is shared.
    }
    if index := int(device.partition(":")[2] or 0):  # onnxruntime 1.32 warns whenever it is given.
        settings["device_id"] = index
    session = runtime.InferenceSession(
        model, options, providers=[(CUDA_PROVIDER, settings)], enable_fallback=False
    )
    if CUDA_PROVIDER not in session.get_providers():
        raise SetupError("onnxruntime could not start its CUDA provider")
    return session


@lru_cache(maxsize=32)
def gpu_session(model: bytes, device: str, batch_size: int) -> Any:
    """Shared with the probe, since the first run of a session takes seconds."""
    return open_session(model, device, 1)


@cache
def _working_device(device: str) -> str:
    wanted = "cuda" if device == "auto" else device
    installed = [name for name in _PACKAGES if any(metadata.distributions(name=name))]
    if device == "auto" and "onnxruntime-gpu" not in installed:
        return "cpu"  # Without importing onnxruntime, which the CPU seldom needs.
    fault = _cuda_fault(wanted)
    if fault is None:
        return wanted
    if len(installed) == 2:
        fault = _BOTH_PACKAGES
    if device != "auto":
        raise SetupError(f'device="{device}" does not work: {fault}')
    warnings.warn(f"pose estimation runs on the CPU: {fault}", stacklevel=2)
    return "cpu"


def _cuda_fault(device: str) -> str | None:
    """Why the pose network does not run on this device, if it does not."""
    runtime = import_onnxruntime()
    if CUDA_PROVIDER not in runtime.get_available_providers():
        return "this onnxruntime has no CUDA provider; uninstall it and install anyview[gpu]"
    model = _probe()
    try:
        with redirect_stdout(sys.stderr):  # Its complaints would spoil JSON on standard output.
            runtime.preload_dlls()
        session = gpu_session(model, device, 1)
        (image,) = session.get_inputs()
        outputs = session.run(None, {image.name: np.ones((1, *image.shape[1:]), np.float32)})
    except Exception as error:  # onnxruntime's errors share no narrower base.
        return f"{str(error).strip()}; check the NVIDIA driver with nvidia-smi"
    return (
        None if all(np.isfinite(each).all() for each in outputs) else "its results are not finite"
    )


def _probe() -> bytes:
    """The landmark network, whose layers need more of cuDNN than a plain convolution does."""
    with suppress(SetupError):  # Somebody offline may have only a model of their own.
        return LANDMARKS.onnx(LANDMARK_OUTPUTS)
    import onnx.parser

    plain = onnx.parser.parse_model(
        '<ir_version: 8, opset_import: ["": 17]> '
        "probe (float[1,1,3,3] x) => (float[1,1,1,1] y) { y = Conv(x, x) }"
    )
    return bytes(plain.SerializeToString())
