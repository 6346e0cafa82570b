"""Landmark models that users supply, sound and damaged."""

import numpy as np
import pytest
import tflite
from scipy.signal import correlate2d

from anyview import InputError, _core
from anyview.pose import BlazePose, Region, Runtime, Weights
from anyview.pose.networks.conversion import tflite_to_onnx
from anyview.pose.networks.devices import open_session
from anyview.pose.networks.networks import uses_backbone
from anyview.pose.networks.weights import DETECTOR
from anyview.video import Frame
from pose.networks.tflite_files import LandmarkModel, Table, ints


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


class Graph(LandmarkModel):
    """A graph of a few operators on a random image, with one output."""

    IMAGE = np.random.default_rng(0).normal(size=(1, 9, 9, 3)).astype("f4")

    def __init__(self):
        self.tensors, self.operators, self.buffers = [], [], [Table("Buffer")]
        self.image = self.tensor(*self.IMAGE.shape)

    def result(self, channels=""):
        """The last tensor's values, channels last."""
        self.tensors[-1]["Name"], self.outputs = "out", ints(len(self.tensors) - 1)
        model = tflite_to_onnx(self.to_bytes(), [f"out{channels}"])
        feed = {"image": self.IMAGE.transpose(0, 3, 1, 2)}
        (result,) = open_session(model, "cpu", 1).run(None, feed)
        return result.transpose(0, 2, 3, 1) if result.ndim == 4 else result

    def depthwise(self, weights, **options):
        inputs = [self.image, self.constant(weights), self.halves(np.zeros(weights.shape[3]))]
        options = Table("DepthwiseConv2DOptions", StrideH=1, StrideW=1, **options)
        return self.operator("DEPTHWISE_CONV_2D", inputs, (1, 9, 9, weights.shape[3]), options)


def correlated(plane, kernel, dilations=(1, 1)):
    spread = np.zeros((np.array(kernel.shape) - 1) * dilations + 1)
    spread[:: dilations[0], :: dilations[1]] = kernel
    return correlate2d(plane, spread, "same")


KERNELS = np.random.default_rng(1).integers(-3, 4, (1, 3, 3, 6)).astype("f4")


def test_a_dilated_convolution():
    graph = Graph()
    graph.conv(graph.image, (1, 9, 9, 1), KERNELS[..., :3])
    graph.first("CONV_2D")["BuiltinOptions"].update(DilationHFactor=2, DilationWFactor=3)
    parts = [correlated(Graph.IMAGE[0, ..., c], KERNELS[0, ..., c], (2, 3)) for c in range(3)]
    np.testing.assert_allclose(graph.result()[0, ..., 0], sum(parts), atol=1e-4)


def test_a_dilated_depthwise_convolution_with_a_multiplier():
    graph = Graph()
    graph.depthwise(KERNELS, DilationHFactor=2, DilationWFactor=2, DepthMultiplier=2)
    parts = [correlated(Graph.IMAGE[0, ..., c // 2], KERNELS[0, ..., c], (2, 2)) for c in range(6)]
    np.testing.assert_allclose(graph.result()[0], np.dstack(parts), atol=1e-4)


@pytest.mark.parametrize(("dilation", "stride"), [(1, 2), (2, 2), (1, 3)])
def test_what_the_core_lacks_runs_in_onnxruntime(dilation, stride, tmp_path, monkeypatch):
    monkeypatch.setenv("ANYVIEW_CACHE", str(tmp_path))
    graph, side = Graph(), -(-9 // stride)
    graph.conv(graph.image, (1, side, side, 1), KERNELS[..., :3], stride=stride)
    options = graph.first("CONV_2D")["BuiltinOptions"]
    options.update(DilationHFactor=dilation, DilationWFactor=dilation)
    expected = graph.result()
    (tmp_path / "mine.tflite").write_bytes(graph.to_bytes())
    weights, runtime = Weights.at(tmp_path / "mine.tflite"), Runtime("cpu")
    (actual,) = runtime.run(weights, Graph.IMAGE.transpose(0, 3, 1, 2), ("out",))
    np.testing.assert_allclose(actual[:, 0], expected[..., 0], atol=0.01)
    in_core = isinstance(runtime.network(weights, ("out",)), _core.NativeNetwork)
    assert in_core == (uses_backbone("cpu") and (dilation, stride) == (1, 2))


def test_the_operators_of_the_hand_networks():
    graph, slopes, weights = Graph(), np.array([[[0.5, -1, 2]]]), KERNELS[0, 0].T
    bent = graph.operator("PRELU", [graph.image, graph.halves(slopes)], (1, 9, 9, 3))
    mean = graph.operator("MEAN", [bent, graph.constant(ints(1, 2))], (1, 3))
    inputs = [mean, graph.halves(weights), graph.halves(np.arange(6))]
    relu = Table("FullyConnectedOptions", FusedActivationFunction=1)
    graph.operator("FULLY_CONNECTED", inputs, (1, 6), relu)
    means = np.where(Graph.IMAGE < 0, Graph.IMAGE * slopes, Graph.IMAGE).mean(axis=(1, 2))
    expected = (means @ weights.T + np.arange(6)).clip(0)
    np.testing.assert_allclose(graph.result(), expected, atol=1e-5)


def test_a_convolution_that_is_moved_before_resizing_keeps_its_activation_after_it():
    graph, centred = Graph(), Table("ResizeBilinearOptions", HalfPixelCenters=True)
    inputs = [graph.image, graph.constant(ints(18, 18))]
    large = graph.operator("RESIZE_BILINEAR", inputs, (1, 18, 18, 3), centred)
    weights = KERNELS[0, 0].T
    expected = (graph.result() @ weights.T + 1).clip(0, 6)
    graph.tensors[large]["Name"] = "large"
    graph.conv(large, (1, 18, 18, 6), weights[:, None, None], np.ones(6))
    graph.first("CONV_2D")["BuiltinOptions"].update(FusedActivationFunction=3)
    np.testing.assert_allclose(graph.result(), expected, atol=1e-5)


@pytest.mark.parametrize("axis", [1, 2, 3, -1])
def test_a_concatenation_of_maps_with_an_activation(axis):
    graph, expected = Graph(), np.concatenate([Graph.IMAGE] * 2, axis).clip(0)
    options = Table("ConcatenationOptions", Axis=axis, FusedActivationFunction=1)
    graph.operator("CONCATENATION", [graph.image] * 2, expected.shape, options)
    np.testing.assert_array_equal(graph.result(), expected)


def test_a_reshape_into_maps():
    graph = Graph()
    graph.operator("RESHAPE", [graph.image], (1, 3, 9, 9))
    np.testing.assert_array_equal(graph.result(), Graph.IMAGE.reshape(1, 3, 9, 9))


def padding_with_a_value(graph):
    sizes, value = graph.constant(ints([0, 0], [1, 1], [1, 1], [0, 0])), graph.halves([1])
    graph.operator("PAD", [graph.image, sizes, value], (1, 11, 11, 3))


def resizing_both_ways(graph):
    options = Table("ResizeBilinearOptions", AlignCorners=True, HalfPixelCenters=True)
    size = graph.constant(ints(18, 18))
    graph.operator("RESIZE_BILINEAR", [graph.image, size], (1, 18, 18, 3), options)


def sum_across_ranks(graph):
    flat = graph.operator("RESHAPE", [graph.image], (1, 27, 9))
    graph.operator("ADD", [graph.image, flat], (1, 9, 9, 3), Table("AddOptions"))


def mean_of_channels(graph):
    graph.operator("MEAN", [graph.image, graph.constant(ints(3))], (1, 9, 9))


def slopes_for_columns(graph):
    graph.operator("PRELU", [graph.image, graph.halves(np.ones((9, 1)))], (1, 9, 9, 3))


def integer_image(graph):
    graph.tensors[graph.image]["Type"] = tflite.TensorType.UINT8
    graph.operator("LOGISTIC", [graph.image], (1, 9, 9, 3))


def integer_weights(graph):
    graph.conv(graph.image, (1, 9, 9, 1), KERNELS[..., :3])
    graph.tensors[graph.first("DEQUANTIZE")["Inputs"][0]]["Type"] = tflite.TensorType.INT8


def reordered_sparse_weights(graph):
    graph.conv(graph.image, (1, 9, 9, 3), np.eye(3)[:, None, None])
    stored = graph.tensors[graph.first("DENSIFY")["Inputs"][0]]
    stored["Sparsity"]["TraversalOrder"] = ints(3, 1, 2, 0)


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (padding_with_a_value, "padding with a value"),
        (resizing_both_ways, "half-pixel"),
        (sum_across_ranks, "ranks"),
        (mean_of_channels, "a mean"),
        (slopes_for_columns, "PRELU"),
        (integer_image, "UINT8"),
        (integer_weights, "INT8"),
        (reordered_sparse_weights, "sparse"),
    ],
)
def test_what_is_not_honoured_is_refused(build, cause):
    build(graph := Graph())
    with pytest.raises(InputError, match=f"{cause}.* not supported"):
        graph.result()


def test_channels_are_cut_only_from_a_plain_convolution():
    graph = Graph()
    graph.depthwise(KERNELS[..., :3])
    with pytest.raises(InputError, match="DEPTHWISE_CONV_2D is not supported"):
        graph.result(":0:1")
