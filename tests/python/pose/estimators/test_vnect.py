"""VNect's decoding, through onnxruntime, on a graph that finds coloured dots."""

import numpy as np
import onnx
import pytest
from onnx import TensorProto, helper, numpy_helper

from anyview import InputError, NoPersonError
from anyview.pose import Region, Runtime, VNect, estimate_pose
from anyview.video import Frame
from video.encoding import encode

RNG = np.random.default_rng(0)
LOCATIONS = RNG.uniform(-8, 8, (3, 21)).astype(np.float32)
TRUTH = (LOCATIONS - LOCATIONS[:, 14:15]).T * [0.1, -0.1, -0.1]


def write_model(path, channels_last=False):
    """Even joints peak on red and odd ones on green. The location maps hold only at a peak."""
    colours = np.zeros((21, 3, 1, 1), np.float32)
    colours[0::2, 2] = colours[1::2, 1] = 1  # The input is BGR.
    constants = {
        "colours": colours,
        "mean": np.full(21, 0.4, np.float32),
        "half": np.float32(0.5),
        "locations": np.concatenate([np.zeros((1, 21)), LOCATIONS])
        .astype("f4")
        .reshape(1, 84, 1, 1),
        "keep": (np.arange(84) < 21).astype("f4").reshape(1, 84, 1, 1),
    }
    first, last = ([0, 3, 1, 2], [0, 2, 3, 1]) if channels_last else ([0, 1, 2, 3],) * 2
    nodes = [
        helper.make_node("Transpose", ["image"], ["planes"], perm=first),
        helper.make_node("AveragePool", ["planes"], ["cells"], kernel_shape=[8, 8], strides=[8, 8]),
        helper.make_node("Conv", ["cells", "colours", "mean"], ["heat"]),
        helper.make_node("Concat", ["heat"] * 4, ["four"], axis=1),
        helper.make_node("Greater", ["four", "half"], ["hot"]),
        helper.make_node("Mul", ["four", "keep"], ["kept"]),
        helper.make_node("Add", ["kept", "locations"], ["filled"]),
        helper.make_node("Where", ["hot", "filled", "kept"], ["both"]),
        helper.make_node("Transpose", ["both"], ["maps"], perm=last),
    ]
    shape = [1, 368, 368, 3] if channels_last else ["batch", 3, 368, 368]
    graph = helper.make_graph(
        nodes,
        "dots",
        [helper.make_tensor_value_info("image", TensorProto.FLOAT, shape)],
        [helper.make_tensor_value_info("maps", TensorProto.FLOAT, None)],
        [numpy_helper.from_array(np.asarray(value), name) for name, value in constants.items()],
    )
    onnx.save(
        helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8), path
    )
    return str(path)


def dots(red, green):
    image = np.zeros((368, 736, 3), np.uint8)
    for channel, (x, y) in enumerate([red, green]):
        image[y - 12 : y + 12, x - 12 : x + 12, channel] = 200
        image[y - 4 : y + 4, x - 4 : x + 4, channel] = 255
    return image


@pytest.mark.parametrize("channels_last", [False, True])
def test_known_answers(tmp_path, channels_last):
    estimator = VNect(write_model(tmp_path / "m.onnx", channels_last))
    frame = Frame.from_rgb(dots(red=(100, 84), green=(204, 284)))
    regions = [Region(184, 184, 368), Region(552, 184, 368)]
    found, empty = estimator.estimate(frame, regions, Runtime("cpu"))
    np.testing.assert_allclose(found.joints, TRUTH, atol=1e-6)
    np.testing.assert_allclose(found.pixels[:2], [[99.5, 83.5], [203.5, 283.5]])
    np.testing.assert_allclose(found.confidence, 1, atol=1e-5)
    assert found.region == pytest.approx((151.5, 183.5, 1.4 * 200, 0))
    assert found.presence == 1 and empty.presence < 0.01


def test_the_box_follows_the_person(tmp_path):
    estimator = VNect(write_model(tmp_path / "m.onnx"))
    xs = np.arange(100, 620, 20)
    path = encode(tmp_path / "a.mp4", [dots((x, 84), (x + 40, 284)) for x in xs], fps=15)
    clip = estimate_pose(path, estimator=estimator)
    assert clip.layout == "vnect21"
    np.testing.assert_allclose(clip.joints, np.tile(TRUTH, (len(xs), 1, 1)), atol=1e-5)
    again = estimate_pose(path, cache=False, **clip.pose_source)
    np.testing.assert_array_equal(again.joints, clip.joints)
    with pytest.raises(NoPersonError):
        estimate_pose(encode(path, [np.zeros((64, 64, 3), np.uint8)] * 3), estimator=estimator)


def test_files_that_are_no_vnect(tmp_path, video):
    (tmp_path / "m.onnx").write_text("not a model")
    with pytest.raises(InputError, match=r"m\.onnx cannot be used"):
        estimate_pose(video, estimator=VNect(str(tmp_path / "m.onnx")))
    with pytest.raises(InputError, match="import the module"):
        estimate_pose(video, estimator={"name": "mine"})
