"""Turns a converted network into the layers that the C++ core runs, as a weights file has them."""

import math
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

from anyview._support.errors import InputError

Numbers = NDArray[Any]

# Both are stored as their places here. The kinds up to "upsample" can have an activation.
_KINDS = (
    *("stem", "pointwise", "depthwise", "add", "upsample", "max_pool", "prelu", "widen"),
    *("depth_to_space", "mean", "flatten", "logistic"),
)
_RANGES: list[tuple[float, ...]] = [(-math.inf, math.inf), (0, math.inf), (0, 6)]


@dataclass
class _Layer:
    kind: str
    inputs: list[int]
    channels: int = 0
    size: int = 1
    stride: int = 1
    pads: tuple[int, ...] = (0, 0, 0, 0)
    activation: int = 0
    weights: Numbers = field(default_factory=lambda: np.empty(0))
    biases: Numbers = field(default_factory=lambda: np.empty(0))

    def row(self) -> list[int]:
        ends = self.inputs[0], self.inputs[-1]
        window = self.size, self.stride, *self.pads
        return [_KINDS.index(self.kind), *ends, self.activation, self.channels, *window]


def core_record(serialised: bytes) -> dict[str, Numbers]:
    """The entries for a graph as `tflite_to_onnx` writes it.

    Raises InputError if the core has no layer for one of its operators.
    """
    model = onnx.load_from_string(serialised)
    return _Translator(onnx.shape_inference.infer_shapes(model).graph).record()


def _require(holds: object) -> None:
    if not holds:
        raise InputError("the core has no layer for one of its operators")


def _packed(weights: Numbers) -> Numbers:
    """Two half floats in each integer, where that loses nothing."""
    with np.errstate(over="ignore"):
        halves = weights.astype("<f2")
    if not np.array_equal(halves, weights):
        return weights
    return np.pad(halves, (0, len(halves) % 2)).view("<i4")


class _Translator:
    """Tensor 0 is the picture, and layer i makes tensor i + 1."""

    def __init__(self, graph: onnx.GraphProto) -> None:
        self._graph = graph
        self._constants = {each.name: numpy_helper.to_array(each) for each in graph.initializer}
        self._shapes = {
            each.name: [size.dim_value for size in each.type.tensor_type.shape.dim[1:]]
            for each in (*graph.input, *graph.value_info, *graph.output)
        }
        self._readers = Counter(name for node in graph.node for name in node.input)
        self._readers.update(each.name for each in graph.output)
        self._layers: list[_Layer] = []
        self._tensors = {graph.input[0].name: 0}
        # Values that are tensors with their channels last, one after the other.
        self._rows: dict[str, list[int]] = {}

    def record(self) -> dict[str, Numbers]:
        for node in self._graph.node:
            self._translate(node)
        shapes, parts = [], []
        for name in (each.name for each in self._graph.output):
            _require(len(self._shapes[name]) <= 3)
            shapes.append([*self._shapes[name], 0, 0, 0][:3])
            planar = name in self._tensors
            parts += [
                (it, planar) for it in ([self._tensors[name]] if planar else self._rows[name])
            ]
        self._drop_constant_channels({tensor for tensor, _ in parts})
        channels, *picture = self._shapes[self._graph.input[0].name]
        _require(channels == 3 and self._layers)
        layers = self._layers
        return {
            "picture": np.array(picture, "i4"),
            "layers": np.array([each.row() for each in layers], "i4"),
            "shapes": np.array(shapes, "i4"),
            "parts": np.array(parts, "i4"),
            "weights": _packed(np.concatenate([it.weights.ravel() for it in layers], dtype="f4")),
            "biases": np.concatenate([each.biases for each in layers], dtype="f4"),
        }

    def _translate(self, node: onnx.NodeProto) -> None:
        options = {each.name: helper.get_attribute_value(each) for each in node.attribute}
        names = [name for name in node.input if name and name not in self._constants]
        values = [self._constants[name] for name in node.input if name in self._constants]
        result, kind = node.output[0], node.op_type
        if all(name in self._rows for name in names):
            _require(kind in ("Identity", "Reshape") or options == {"axis": 1})
            self._rows[result] = [tensor for name in names for tensor in self._rows[name]]
            return
        _require(all(name in self._tensors for name in names))
        inputs = [self._tensors[name] for name in names]
        if kind == "Transpose" and options["perm"] == [0, 2, 3, 1]:
            self._rows[result] = inputs
        elif kind in ("Clip", "Relu"):
            limits = tuple(map(float, values)) or (0, math.inf)
            _require(inputs[0] and self._readers[names[0]] == 1 and limits in _RANGES)
            self._layers[inputs[0] - 1].activation = _RANGES.index(limits)
            self._tensors[result] = inputs[0]
        elif kind == "Identity" or (kind == "Flatten" and self._shapes[names[0]][1:] == [1, 1]):
            self._tensors[result] = inputs[0]
        else:
            layer = self._layer(kind, inputs, values, options, self._shapes[names[0]])
            self._tensors[result] = self._append(layer)

    def _append(self, layer: _Layer) -> int:
        self._layers.append(layer)
        return len(self._layers)

    def _layer(
        self,
        kind: str,
        inputs: list[int],
        values: list[Numbers],
        options: dict[str, Any],
        shape: list[int],
    ) -> _Layer:
        match kind:
            case "Conv":
                return self._convolution(inputs, values[0], values[1], options, shape)
            case "Gemm":
                return _Layer(
                    "pointwise", inputs, len(values[1]), weights=values[0], biases=values[1]
                )
            case "MaxPool":
                return _Layer("max_pool", inputs, **_window(options))
            case "PRelu":
                return _Layer("prelu", inputs, biases=np.broadcast_to(values[0].ravel(), shape[:1]))
            case "Pad":
                _require(not np.delete(values[0], 5).any())
                return _Layer("widen", inputs, shape[0] + int(values[0][5]))
            case "Resize":
                centred = options["coordinate_transformation_mode"] == b"half_pixel"
                _require(centred and np.array_equal(values[0], [1, 1, 2, 2]))
                return _Layer("upsample", inputs)
            case "DepthToSpace":
                _require(options["blocksize"] == 2)
                return _Layer("depth_to_space", inputs)
        plain = {"Add": "add", "GlobalAveragePool": "mean", "Sigmoid": "logistic"}
        _require(kind in plain)
        return _Layer(plain[kind], inputs)

    def _convolution(
        self,
        inputs: list[int],
        weights: Numbers,
        biases: Numbers,
        options: dict[str, Any],
        shape: list[int],
    ) -> _Layer:
        _require(options.get("dilations", [1, 1]) == [1, 1] and len(weights) == len(biases))
        window = _window(options)
        if options["group"] > 1:
            _require(weights.shape[:2] == (shape[0], 1))
            return _Layer("depthwise", inputs, **window, weights=weights, biases=biases)
        _require(weights.shape[1] == shape[0])
        if window["size"] > 1 and options["kernel_shape"] == shape[1:] and not any(window["pads"]):
            inputs, window = [self._append(_Layer("flatten", inputs))], {}
            weights = weights.transpose(0, 2, 3, 1)
        kind = "pointwise" if inputs[0] else "stem"
        rows = weights.reshape(len(weights), -1)
        return _Layer(kind, inputs, len(biases), **window, weights=rows, biases=biases)

    def _drop_constant_channels(self, outputs: set[int]) -> None:
        """Those whose depthwise kernel is zero are a seventh of the hand network's work."""
        readers = Counter([*outputs, *(tensor for each in self._layers for tensor in each.inputs)])
        layers = dict(enumerate(self._layers, 1))
        for last in (each for each in self._layers if each.kind == "pointwise" and each.inputs[0]):
            middle = layers[last.inputs[0]]
            first = layers.get(middle.inputs[0], middle)
            private = readers[last.inputs[0]] == readers[middle.inputs[0]] == 1
            if not private or (first.kind, middle.kind) != ("pointwise", "depthwise"):
                continue
            kept = middle.weights.any(axis=(1, 2, 3))
            kept[0] |= not kept.any()
            low, high = _RANGES[middle.activation]
            constants = middle.biases[~kept].clip(low, high)
            last.biases = last.biases + (last.weights[:, ~kept] * constants).sum(axis=1)
            last.weights, first.channels = last.weights[:, kept], int(kept.sum())
            for each in (first, middle):
                each.weights, each.biases = each.weights[kept], each.biases[kept]


def _window(options: dict[str, Any]) -> dict[str, Any]:
    (size, other_size), (stride, other_stride) = options["kernel_shape"], options["strides"]
    _require((size, stride) == (other_size, other_stride))
    return {"size": size, "stride": stride, "pads": tuple(options["pads"])}
