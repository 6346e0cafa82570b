import os
import subprocess
import sys
import tomllib
from pathlib import Path

import onnxruntime
import pytest

import anyview
from anyview import InputError
from anyview.pose import LiveTracker, device_in_use, estimate_many, estimate_pose
from anyview.pose.folders import cache_folder
from anyview.pose.networks import devices

cpu_build = pytest.mark.skipif(
    "CUDAExecutionProvider" in onnxruntime.get_available_providers(), reason="a CUDA build"
)


@cpu_build
def test_cuda_is_refused_everywhere_even_with_a_warm_cache(video):
    assert device_in_use() == "cpu"
    estimate_pose(video)
    for call in (
        lambda: estimate_pose(video, device="cuda"),
        lambda: list(estimate_many([video], device="cuda:1")),
        lambda: LiveTracker("cuda"),
    ):
        with pytest.raises(InputError, match=r"anyview\[gpu\]"):
            call()


@pytest.mark.parametrize("has_weights", [True, False])
def test_the_probe_runs_the_pose_network_if_it_can_be_had(has_weights, monkeypatch, tmp_path):
    shapes, open_session = [], devices.open_session

    def on_the_cpu(model, device, threads):
        session = open_session(model, "cpu", threads)
        shapes.append(session.get_inputs()[0].shape[1:])
        return session

    if not has_weights:
        monkeypatch.setenv("ANYVIEW_MODELS", str(tmp_path))
        monkeypatch.setenv("ANYVIEW_CACHE", str(tmp_path))
    monkeypatch.setattr(onnxruntime, "get_available_providers", lambda: [devices.CUDA_PROVIDER])
    monkeypatch.setattr(devices, "open_session", on_the_cpu)
    devices.gpu_session.cache_clear()
    assert devices._cuda_fault("cuda") is None
    assert shapes == [[3, 256, 256] if has_weights else [1, 3, 3]]


def test_unknown_device(video):
    with pytest.raises(InputError, match="device must be"):
        estimate_pose(video, device="gpu")


def run(python, code, *paths):
    folders = map(str, [Path(anyview.__file__).parents[1], *paths])
    # Appended, so that the interpreter's own onnxruntime wins.
    code = f"import sys; sys.path += {list(folders)}\nfrom anyview.pose import *\n{code}"
    hidden = os.environ | {"CUDA_VISIBLE_DEVICES": ""}
    return subprocess.run([python, "-c", code], capture_output=True, text=True, env=hidden)


AUTO_THEN_CUDA = "print(device_in_use()); device_in_use('cuda')"


@cpu_build
def test_both_packages_are_explained(tmp_path):
    (tmp_path / "onnxruntime_gpu-1.0.dist-info").mkdir()
    (tmp_path / "onnxruntime_gpu-1.0.dist-info/METADATA").write_text("Name: onnxruntime-gpu\n")
    result = run(sys.executable, AUTO_THEN_CUDA, tmp_path)
    assert result.stdout == "cpu\n"
    assert result.stderr.count("both onnxruntime and onnxruntime-gpu are installed") == 2


@pytest.mark.skipif(
    not os.environ.get("ANYVIEW_GPU_PYTHON"),
    reason="ANYVIEW_GPU_PYTHON does not name a Python with onnxruntime-gpu",
)
def test_the_real_gpu_wheel_without_a_gpu(video):
    code = (
        "import onnxruntime; assert 'CUDA' in str(onnxruntime.get_available_providers())\n"
        f"assert len(estimate_pose({str(video)!r}, cache=False)) > 10\n{AUTO_THEN_CUDA}"
    )
    result = run(os.environ["ANYVIEW_GPU_PYTHON"], code)
    assert result.stdout == "cpu\n"
    assert "pose estimation runs on the CPU" in result.stderr
    assert 'device="cuda" does not work' in result.stderr


def test_importing_the_pose_stage_loads_nothing_heavy():
    code = "print({'av', 'onnx', 'onnxruntime', 'joblib', 'tflite'} & set(sys.modules))"
    assert run(sys.executable, code).stdout == "set()\n"


def test_the_bare_package_names_the_extra_that_video_needs(video):
    project = tomllib.loads((Path(__file__).parents[4] / "pyproject.toml").read_text())["project"]
    extras = [need.partition(">")[0] for need in project["optional-dependencies"]["video"]]
    code = (
        f"import sys; sys.modules.update(dict.fromkeys({[*extras, 'onnxruntime']}))\n"
        f"import anyview; anyview.estimate_pose({str(video)!r}, cache=False)"
    )
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert result.stderr.endswith("is not installed: add the extra anyview[cpu]\n")


@pytest.mark.parametrize("backend", ["threading", "loky"])
def test_onnxruntime_keeps_no_records_in_the_home_folder(video, tmp_path, backend):
    code = (
        f"import joblib, anyview\nwith joblib.parallel_config({backend!r}, n_jobs=2):\n"
        f"    assert all(map(len, anyview.pose.estimate_many([{str(video)!r}], 2, cache=False)))"
    )
    # With CI=true onnxruntime keeps no records anyway, so the environment starts afresh.
    kept = {name: os.environ[name] for name in ("PATH", "PYTHONPATH") if name in os.environ}
    estimate_pose(video, 2)  # Fetches the weights.
    folders = {"HOME": str(tmp_path / "home"), "ANYVIEW_CACHE": str(cache_folder(""))}
    (tmp_path / "home").mkdir()
    subprocess.run([sys.executable, "-c", code], env=kept | folders, check=True)
    assert not list((tmp_path / "home").iterdir())
