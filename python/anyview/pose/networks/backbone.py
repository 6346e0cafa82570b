"""Splits an ONNX graph into the layers that the C++ backbone runs and the rest."""

import io
import json
import math
from collections import Counter
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

_PLAIN = {"low": -math.inf, "high": math.inf, "size": 1, "stride": 1, "pads": [0] * 4}


def split(serialised: bytes) -> bytes:
    """Splits a graph as `tflite_to_onnx` writes it, into an archive for `BackboneNetwork`."""
    model = onnx.load_from_string(serialised)
    graph = model.graph
    constants = {each.name: numpy_helper.to_array(each) for each in graph.initializer}
    readers = Counter(name for node in graph.node for name in node.input)
    tensors = {graph.input[0].name: 0}
    layers: list[dict[str, Any]] = []
    rest = []
    for node in graph.node:
        inputs = [tensors.get(name) for name in node.input if name and name not in constants]
        values = [constants[name] for name in node.input if name in constants]
        source = inputs[0]
        if source is None or None in inputs:
            rest.append(node)
        elif node.op_type == "Identity":
            tensors[node.output[0]] = source
        elif (
            node.op_type in ("Clip", "Relu")
            and source
            and readers[node.input[0]] == 1
            and (layers[source - 1]["kind"] not in ("upsample", "max_pool"))
        ):
            low, high = map(float, values) if values else (0.0, math.inf)
            layers[source - 1].update(low=low, high=high)
            tensors[node.output[0]] = source
        elif layer := _layer(node, values, first=source == 0):
            layers.append(_PLAIN | {"inputs": inputs} | layer)
            tensors[node.output[0]] = len(layers)
        else:
            rest.append(node)

    needed = dict.fromkeys(name for node in rest for name in node.input)
    feeds = [name for name in needed if name in tensors]
    maps = feeds + [each.name for each in graph.output if each.name in tensors]
    head = helper.make_graph(
        rest,
        "head",
        [helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, [None] * 4) for name in feeds],
        [each for each in graph.output if each.name not in tensors],
        [each for each in graph.initializer if each.name in needed],
    )
    model = helper.make_model(head, opset_imports=model.opset_import, ir_version=model.ir_version)
    # One array for all layers, since each entry of an archive takes a while to read.
    arrays = [np.ravel(layer.pop(field, [])) for layer in layers for field in ("weights", "bias")]
    plan = {
        "image": [each.dim_value for each in graph.input[0].type.tensor_type.shape.dim[1:]],
        "layers": layers,
        "maps": {name: tensors[name] for name in maps},
    }
    archive = io.BytesIO()
    np.savez(
        archive,
        plan=np.array(json.dumps(plan)),
        head=np.frombuffer(model.SerializeToString(), "u1"),
        values=np.concatenate([[], *arrays], dtype=np.float32),
        ends=np.cumsum([len(each) for each in arrays], dtype=int),
    )
    return archive.getvalue()


def _layer(node: onnx.NodeProto, values: list[NDArray[Any]], first: bool) -> dict[str, Any] | None:
    """The backbone's description of a node, if it can run it."""
    options = {each.name: helper.get_attribute_value(each) for each in node.attribute}
    if node.op_type == "Conv":
        return _convolution(options, *values, first=first)
    if node.op_type == "Add":
        return {"kind": "add"}
    if node.op_type == "Resize" and options["coordinate_transformation_mode"] == b"half_pixel":
        return {"kind": "upsample"} if np.array_equal(values[0], [1, 1, 2, 2]) else None
    if options == {"kernel_shape": [2, 2], "strides": [2, 2], "pads": [0] * 4}:
        return {"kind": "max_pool"} if node.op_type == "MaxPool" else None
    return None


def _convolution(
    options: dict[str, Any], weights: NDArray[Any], bias: NDArray[Any], *, first: bool
) -> dict[str, Any] | None:
    (size, other_size), (stride, other_stride) = options["kernel_shape"], options["strides"]
    if (size, stride) != (other_size, other_stride) or stride > 2 or max(options["pads"]) >= size:
        return None
    if options.get("dilations", [1, 1]) != [1, 1]:
        return None
    if options["group"] == 1 and (size, stride) == ((3, 2) if first else (1, 1)):
        kind = "stem" if first else "pointwise"
    elif options["group"] == len(weights) and weights.shape[1] == 1 and size in (3, 5):
        kind = "depthwise"
    else:
        return None
    window = {"size": size, "stride": stride, "pads": options["pads"]}
    return {"kind": kind, "weights": weights, "bias": bias, **window}
