"""The C++ convolutions against onnxruntime."""

import numpy as np
import pytest
from onnx import TensorProto, helper, numpy_helper

from anyview import InputError, _core
from anyview.pose import Region, crop
from anyview.pose.networks.backbone import split
from anyview.pose.networks.networks import BackboneNetwork, SessionNetwork
from anyview.pose.networks.weights import DETECTOR, LANDMARK_OUTPUTS, LANDMARKS
from anyview.video import read_frames

pytestmark = pytest.mark.skipif(not _core.HAS_BACKBONE, reason="needs GCC or Clang")


class Graph:
    def __init__(self, seed):
        self.rng = np.random.default_rng(seed)
        self.nodes, self.constants = [], []

    def node(self, kind, *inputs, **attributes):
        names = []
        for value in inputs:
            names.append(value if isinstance(value, str) else f"constant{len(self.constants)}")
            if not isinstance(value, str):
                self.constants.append(numpy_helper.from_array(np.asarray(value, "f4"), names[-1]))
        self.nodes.append(helper.make_node(kind, names, [f"t{len(self.nodes)}"], **attributes))
        return self.nodes[-1].output[0]

    def conv(self, source, inputs, outputs, size=1, stride=1, pads=(0, 0, 0, 0), weights=None):
        """Depthwise when `inputs` is 1."""
        shape = (outputs, inputs, size, size)
        if weights is None:
            weights = self.rng.normal(size=shape) * 1.3 / np.sqrt(inputs * size * size)
        return self.node(
            "Conv",
            source,
            np.broadcast_to(weights, shape),
            self.rng.normal(size=outputs),
            kernel_shape=[size] * 2,
            strides=[stride] * 2,
            pads=list(pads),
            group=outputs if inputs == 1 else 1,
        )

    def compare(self, images, outputs):
        def declare(name, shape):
            return helper.make_tensor_value_info(name, TensorProto.FLOAT, shape)

        outputs = (*outputs, self.node("Neg", self.node("Add", outputs[0], outputs[0])))
        image = declare("image", ["batch", *images.shape[1:]])
        declared = [declare(name, None) for name in outputs]
        graph = helper.make_graph(self.nodes, "test", [image], declared, self.constants)
        model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
        expected = SessionNetwork(model.SerializeToString(), outputs, "cpu", 1).run(images)
        network = BackboneNetwork(split(model.SerializeToString()), outputs)
        actual = network.run(images)
        network._vnni = False
        np.testing.assert_equal(network.run(images), actual)
        for ours, theirs in zip(actual, expected, strict=True):
            np.testing.assert_allclose(ours, theirs, atol=2e-3 * np.abs(theirs).max())


@pytest.mark.parametrize(("height", "width"), [(64, 64), (40, 280), (52, 44), (9, 7)])
@pytest.mark.parametrize(("narrow", "wide"), [(24, 144), (5, 19), (40, 424)])
def test_every_layer_matches(isa, height, width, narrow, wide):
    g = Graph(seed=wide + width)
    x = g.node("Clip", g.conv("image", 3, narrow, 3, 2, (1, 1, 1, 1)), 0, 6)
    for size, stride, pads in [
        (3, 1, [1] * 4),
        (5, 1, [2] * 4),
        (3, 2, [0, 0, 1, 1]),
        (3, 1, [2, 2, 0, 0]),
        (5, 2, [1, 1, 2, 2] if width > 9 else [2] * 4),
    ]:
        y = g.node("Clip", g.conv(x, narrow, wide), 0, 6)
        y = g.conv(g.node("Clip", g.conv(y, 1, wide, size, stride, pads), 0, 6), wide, narrow)
        x = g.node("Add", x, y) if stride == 1 else y
    large = g.node(
        "Resize", x, "", [1, 1, 2, 2], mode="linear", coordinate_transformation_mode="half_pixel"
    )
    pooled = g.node("MaxPool", large, kernel_shape=[2, 2], strides=[2, 2], pads=[0] * 4)
    total = g.node("Relu", g.node("Add", pooled, x))
    g.compare(g.rng.random((2, 3, height, width), "f4"), [total, g.conv(large, narrow, 39)])


@pytest.mark.parametrize("sign", [1, -1])
def test_the_largest_sums_do_not_overflow(isa, sign):
    g = Graph(seed=0)
    saturated = g.node("Clip", g.conv("image", 3, 1024, 3, 2, weights=100), 0, 6)
    g.compare(np.ones((1, 3, 9, 9), "f4"), [g.conv(saturated, 1024, 16, weights=sign)])


@pytest.mark.parametrize("sign", [1, -1])
def test_the_largest_depthwise_sums_do_not_overflow(isa, sign):
    g = Graph(seed=0)
    saturated = g.node(
        "Clip", g.conv(g.conv("image", 3, 8, 3, 2, weights=9), 8, 16, weights=9), 0, 6
    )
    g.compare(np.ones((1, 3, 21, 21), "f4"), [g.conv(saturated, 1, 16, 5, 1, [2] * 4, sign)])


def test_real_networks_match(isa, video):
    frame = next(read_frames(video))
    for weights, outputs, size, low, tolerance in [
        (LANDMARKS, LANDMARK_OUTPUTS, 256, 0, 0.003),  # metres
        (DETECTOR, ("Identity", "Identity_1"), 224, -1, 0.1),  # logits
    ]:
        image = crop(frame, [Region(160, 170, 310)], size, low)
        ours = BackboneNetwork(weights.backbone(outputs), outputs).run(image)[-1]
        theirs = SessionNetwork(weights.onnx(outputs), outputs, "cpu", 1).run(image)[-1]
        assert np.abs(ours - theirs)[theirs > -5].max() < tolerance


@pytest.mark.parametrize(
    "fault",
    [{"inputs": [1]}, {"inputs": []}, {"weights": np.ones(5)}, {"pads": [9] * 4}, {"stride": 0}],
)
def test_layers_that_do_not_fit_are_refused(fault):
    stem = {"inputs": [0], "low": 0, "high": 6, "size": 3, "stride": 2, "pads": [1] * 4}
    stem |= {"kind": _core.LayerKind.stem, "weights": np.ones(27 * 8), "bias": np.ones(8)}
    backbone = _core.Backbone(3, 8, 8, [_core.LayerSpec(**stem)], [1])
    with pytest.raises(InputError, match="size"):
        backbone.run(np.ones((1, 3, 8, 9)))
    with pytest.raises(InputError, match="does not fit"):
        _core.Backbone(3, 8, 8, [_core.LayerSpec(**stem | fault)], [1])
