"""Landmark models that users supply, sound and damaged."""

import numpy as np
import pytest

from anyview import InputError
from anyview.pose import BlazePose, Region, Runtime
from anyview.pose.networks.weights import DETECTOR
from anyview.video import Frame
from pose.networks.tflite_files import LandmarkModel, ints


@pytest.fixture(params=["core", "onnxruntime"])
def estimate(request, tmp_path, monkeypatch):
    monkeypatch.setenv("ANYVIEW_BACKBONE", request.param)
    monkeypatch.setenv("ANYVIEW_CACHE", str(tmp_path))

    def run(content, name="mine.tflite"):
        (tmp_path / name).write_bytes(content)
        frame = Frame.from_rgb(np.full((64, 64, 3), 100, np.uint8))
        estimator = BlazePose(str(tmp_path / name))
        return estimator.estimate(frame, [Region(32, 32, 64)], Runtime("cpu"))[0]

    return run


@pytest.mark.parametrize("name", ["mine.tflite", "MINE.TFLITE"])
def test_a_model_with_known_outputs(estimate, name):
    pose = estimate(LandmarkModel().to_bytes(), name)
    np.testing.assert_allclose(pose.joints, LandmarkModel.WORLD.reshape(-1, 3)[:33] * [1, -1, -1])
    assert pose.presence == pytest.approx(1 / (1 + np.exp(-2)))


def constant_made_from_itself(model):
    model.first("DEQUANTIZE")["Inputs"] = model.first("DEQUANTIZE")["Outputs"]


def layer_made_from_itself(model):
    model.first("ADD")["Inputs"][0] = model.first("ADD")["Outputs"][0]


def vast_sparse_weights(model):
    model.tensors[model.first("DENSIFY")["Inputs"][0]]["Shape"] = ints(39, 1, 1, 2**25)


def vast_maps(model):
    model.set(model.zoom, [2**15, 2**15])
    resized = model.first("RESIZE_BILINEAR")["Outputs"][0]
    model.first("ADD")["Inputs"] = ints(resized, resized)
    model.tensors[model.outputs[2]]["Shape"] = ints(1, 2**15, 2**15, 39)
    pool = model.operators[model.operators.index(model.first("DEPTH_TO_SPACE")) - 1]
    pool["BuiltinOptions"].update(StrideH=2**15, StrideW=2**15)


def vast_batch(model):
    model.set(model.padding, [0, 2**17, 1, 1, 1, 1, 0, 0])


def unknown_operator(model):
    model.first("LOGISTIC")["OpcodeIndex"] = "TANH"


def fewer_landmarks(model):
    model.first("CONCATENATION")["Inputs"] = model.first("CONCATENATION")["Inputs"][:1]
    model.tensors[model.outputs[0]]["Shape"] = ints(1, 100)


def other_picture_size(model):
    model.tensors[0]["Shape"] = ints(1, 255, 255, 3)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (constant_made_from_itself, "recursion"),
        (layer_made_from_itself, "recursion"),
        (vast_sparse_weights, "limit"),
        (vast_maps, "limit"),
        (vast_batch, "limit"),
        (unknown_operator, "TANH is not supported"),
        (fewer_landmarks, "unlike BlazePose"),
        (other_picture_size, "size|dimensions"),
    ],
)
def test_a_malformed_model_is_named_with_the_cause(estimate, spoil, cause):
    model = LandmarkModel()
    spoil(model)
    with pytest.raises(InputError, match=rf"(?s)mine\.tflite.*({cause})"):
        estimate(model.to_bytes())


def test_other_files_are_named_with_the_cause(estimate):
    with pytest.raises(InputError, match=r"page\.tflite.*not a TensorFlow Lite file"):
        estimate(b"<html>Not found</html>", "page.tflite")
    with pytest.raises(InputError, match=r"short\.tflite.*cut short"):
        estimate(LandmarkModel().to_bytes()[:3000], "short.tflite")
    with pytest.raises(InputError, match=r"detector\.tflite.*no output named Identity_3"):
        estimate(DETECTOR.read(), "detector.tflite")
