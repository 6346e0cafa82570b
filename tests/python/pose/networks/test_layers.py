"""Networks in the C++ core against onnxruntime."""

import subprocess
import sys

import numpy as np
import pytest
from onnx import TensorProto, helper, numpy_helper

from anyview import InputError, _core
from anyview.pose import Region, Runtime, crop
from anyview.pose.networks import weights
from anyview.pose.networks.devices import open_session
from anyview.pose.networks.layers import core_record
from anyview.pose.networks.networks import SessionNetwork, uses_backbone
from anyview.video import Frame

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
                array = np.asarray(value, "i8" if kind in ("Pad", "Reshape") else "f4")
                self.constants.append(numpy_helper.from_array(array, names[-1]))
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

        image = declare("image", ["batch", *images.shape[1:]])
        declared = [declare(name, None) for name in outputs]
        graph = helper.make_graph(self.nodes, "test", [image], declared, self.constants)
        model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
        expected = SessionNetwork(open_session(model.SerializeToString(), "cpu", 1), outputs).run(
            images
        )
        record = core_record(model.SerializeToString())
        layers = _core.encode_weights(record)
        actual = _core.NativeNetwork(layers).run(images)
        np.testing.assert_equal(_core.NativeNetwork(layers, vnni=False).run(images), actual)
        for ours, theirs in zip(actual, expected, strict=True):
            tolerance = 2e-3 * np.abs(theirs).max()
            np.testing.assert_allclose(ours, theirs, atol=tolerance, strict=True)
        return record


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


@pytest.mark.parametrize("channels", [3, 24])
def test_the_layers_of_detectors_and_heads_match(isa, channels):
    g = Graph(seed=channels)
    x = g.conv("image", 3, channels, 5, 2, (1, 1, 2, 2))
    x = g.node("PRelu", x, g.rng.normal(size=(channels, 1, 1)))
    wide = g.node("Pad", x, [0, 0, 0, 0, 0, 3 * channels, 0, 0])
    wide = g.node("Add", wide, g.conv(x, channels, 4 * channels))
    large = g.node("DepthToSpace", wide, blocksize=2)
    rows = [g.node("Transpose", each, perm=[0, 2, 3, 1]) for each in (large, x)]
    anchors = g.node("Concat", *(g.node("Reshape", each, [0, -1, 3]) for each in rows), axis=1)
    mean = g.node("Flatten", g.node("GlobalAveragePool", large))
    scores = g.node("Gemm", mean, g.rng.normal(size=(5, channels)), np.arange(5) - 2, transB=1)
    small = g.node("MaxPool", x, kernel_shape=[3, 3], strides=[3, 3], pads=[0] * 4)
    outputs = [anchors, g.node("Sigmoid", scores), g.conv(small, channels, 11, size=2)]
    g.compare(g.rng.random((3, 3, 14, 14), "f4"), outputs)


@pytest.mark.parametrize(("live", "shared", "kept"), [(9, False, 9), (0, False, 1), (9, True, 24)])
def test_constant_channels_are_not_computed(live, shared, kept):
    g = Graph(seed=0)
    kernels = g.rng.normal(size=(24, 1, 3, 3))
    kernels[g.rng.permutation(24)[live:]] = 0
    wide = g.node("Clip", g.conv(g.conv("image", 3, 8, 3, 2), 8, 24), 0, 6)
    narrow = g.conv(g.node("Clip", g.conv(wide, 1, 24, 3, 1, [1] * 4, kernels), 0, 6), 24, 8)
    record = g.compare(g.rng.random((1, 3, 9, 9), "f4"), [narrow, wide][: 1 + shared])
    assert len(record["biases"]) == 8 + 2 * kept + 8


@pytest.fixture(scope="module")
def pose_networks():
    return _core.PoseNetworks.from_bytes(weights.weights_file())


@pytest.mark.parametrize(
    ("name", "size", "low", "tolerances"),
    [
        ("landmarks", 256, 0, (0.5, 0.01, 0.5, 0.003)),  # pixels, probability, logits, metres
        ("detector", 224, -1, (0.5, 0.1)),  # pixels, logits
        ("hand", 224, 0, (1, 0.01, 0.01, 0.002)),  # pixels, two probabilities, metres
        ("palm", 192, 0, (0.5, 0.1)),
    ],
)
def test_real_networks_match(isa, take, pose_networks, name, size, low, tolerances):
    file, outputs, _ = weights._NETWORKS[name]
    # Not from the video, whose pixels vary with the encoder's number of threads.
    frame = Frame.from_rgb(next(iter(take.frames(heading=30))))
    image = crop(frame, [Region(160, 170, 310)], size, low)
    ours = _core.NativeNetwork(file.layers(outputs)).run(image)
    np.testing.assert_equal(getattr(pose_networks, name)().run(image), ours)
    theirs = SessionNetwork(open_session(file.onnx(outputs), "cpu", 1), outputs).run(image)
    if len(ours) == 2:  # An anchor that sees nothing is chaotic, and never read.
        seen = (ours[1] > -5) | (theirs[1] > -5)
        assert seen.any()
        ours, theirs = ([output * seen for output in each] for each in (ours, theirs))
    for actual, expected, tolerance in zip(ours, theirs, tolerances, strict=True):
        np.testing.assert_allclose(actual, expected, atol=tolerance, strict=True)


def test_pictures_of_another_size_are_refused(pose_networks):
    for shape in [(1, 3, 192, 191), (1, 192, 192, 3), (3, 192, 192)]:
        with pytest.raises(InputError, match=r"size|shape"):
            pose_networks.palm().run(np.ones(shape))


@pytest.mark.skipif(not uses_backbone("cpu"), reason="this processor keeps onnxruntime")
def test_a_warm_start_imports_no_other_runtime(video):
    for file, outputs, _ in weights._NETWORKS.values():
        assert isinstance(Runtime("cpu").network(file, outputs), _core.NativeNetwork)
    code = (
        f"import sys, anyview; assert len(anyview.estimate_pose({str(video)!r}, 2, cache=False))\n"
        "assert not {'onnx', 'onnxruntime', 'tflite'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
