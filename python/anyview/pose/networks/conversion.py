"""Converts MediaPipe's TensorFlow Lite graphs to ONNX, channels first, with a dynamic batch."""

import math
import struct
from collections.abc import Collection, Iterable
from functools import partial
from typing import Any

import numpy as np
import onnx
import tflite
from numpy.typing import ArrayLike, NDArray
from onnx import helper, numpy_helper

from anyview._support.errors import InputError

_OPERATORS, _TYPES = (
    {code: name for name, code in vars(enumeration).items() if name.isupper()}
    for enumeration in (tflite.BuiltinOperator, tflite.TensorType)
)
_CHANNELS_FIRST, _CHANNELS_LAST = [0, 3, 1, 2], [0, 2, 3, 1]
_DTYPES = {
    tflite.TensorType.FLOAT32: "<f4",
    tflite.TensorType.FLOAT16: "<f2",
    tflite.TensorType.INT32: "<i4",
}
_INDEX_VECTORS = {
    tflite.SparseIndexVector.Int32Vector: tflite.Int32Vector,
    tflite.SparseIndexVector.Uint16Vector: tflite.Uint16Vector,
    tflite.SparseIndexVector.Uint8Vector: tflite.Uint8Vector,
}
# Weights and activations together. BlazePose's heavy model has 60 million.
_MAX_VALUES = 1 << 28


def tflite_to_onnx(flatbuffer: bytes, outputs: Collection[str]) -> bytes:
    """The part of the graph that the named outputs need, as a serialised ONNX model.

    A name such as "maps:3:5" keeps only those channels of a convolution's output.
    """
    if not tflite.Model.ModelBufferHasIdentifier(flatbuffer, 0):
        raise InputError("it is not a TensorFlow Lite file")
    try:
        return _Converter(flatbuffer).convert(outputs)
    except struct.error as error:
        raise InputError("it is damaged or cut short") from error


def _unsupported(what: str) -> InputError:
    return InputError(f"{what} is not supported")


def _view(kind: Any, table: Any) -> Any:
    view = kind()
    view.Init(table.Bytes, table.Pos)
    return view


def _declare(name: str, shape: list[int]) -> onnx.ValueInfoProto:
    sizes = [shape[3], *shape[1:3]] if len(shape) == 4 else shape[1:]
    return helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, ["batch", *sizes])


class _Converter:
    """Translates tensors on demand, so that branches which no output needs are left out."""

    def __init__(self, flatbuffer: bytes) -> None:
        self._model = tflite.Model.GetRootAs(flatbuffer)
        self._graph = self._model.Subgraphs(0)
        operators = map(self._graph.Operators, range(self._graph.OperatorsLength()))
        self._producers = {operator.Outputs(0): operator for operator in operators}
        self._names = {self._graph.Inputs(0): "image"}
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []
        self._values = 0

    def convert(self, outputs: Collection[str]) -> bytes:
        if (kind := _TYPES[self._graph.Tensors(self._graph.Inputs(0)).Type()]) != "FLOAT32":
            raise _unsupported(f"an image of type {kind}")
        tensors = {self._graph.Tensors(i).Name().decode(): i for i in self._graph.OutputsAsNumpy()}
        declared = []
        for output in outputs:
            name, *channels = output.split(":")
            if name not in tensors:
                raise InputError(f"it has no output named {name}")
            tensor, shape = tensors[name], self._shape(tensors[name])
            if channels:
                if self._kind(tensor) != "CONV_2D":
                    raise _unsupported(f"taking some of the channels of {self._kind(tensor)}")
                first, last = map(int, channels)
                value = self._on_conv_2d(self._producers[tensor], slice(first, last))
                shape[-1] = last - first
            else:
                value = self._value(tensor)
            self._nodes.append(helper.make_node("Identity", [value], [output]))
            declared.append(_declare(output, shape))
        graph = helper.make_graph(
            self._nodes,
            "network",
            [_declare("image", self._shape(self._graph.Inputs(0)))],
            declared,
            self._constants,
        )
        model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
        serialised = bytes(model.SerializeToString())
        # The file's own shapes are only claims; these follow from what its operators do.
        model.graph.input[0].type.tensor_type.shape.dim[0].dim_value = 1
        inferred = onnx.shape_inference.infer_shapes(model, strict_mode=True).graph
        for each in (*inferred.input, *inferred.value_info):
            self._count([size.dim_value for size in each.type.tensor_type.shape.dim])
        return serialised

    def _count(self, shape: Iterable[int]) -> None:
        self._values += math.prod(max(size, 1) for size in shape)
        if self._values > _MAX_VALUES:
            raise InputError(f"its tensors pass the limit of {_MAX_VALUES:,} values")

    def _shape(self, tensor: int) -> list[int]:
        return list(map(int, self._graph.Tensors(tensor).ShapeAsNumpy()))

    def _kind(self, tensor: int) -> str | None:
        if tensor not in self._producers:
            return None
        code = self._model.OperatorCodes(self._producers[tensor].OpcodeIndex())
        return str(_OPERATORS[code.BuiltinCode()])

    def _emit(self, kind: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self._store(value) for value in inputs]
        output = f"{kind}_{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, names, [output], name=output, **attributes))
        return output

    def _store(self, array: NDArray[Any]) -> str:
        name = f"constant_{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(array, name))
        return name

    def _constant(self, index: int) -> NDArray[Any]:
        if self._kind(index) in ("DEQUANTIZE", "DENSIFY"):
            return self._constant(self._producers[index].Inputs(0))
        self._count(self._shape(index))
        tensor = self._graph.Tensors(index)
        if tensor.Type() not in _DTYPES:
            raise _unsupported(f"a constant of type {_TYPES[tensor.Type()]}")
        values = self._model.Buffers(tensor.Buffer()).DataAsNumpy().view(_DTYPES[tensor.Type()])
        values = values.astype(np.float32 if values.dtype.kind == "f" else np.int64)
        if tensor.Sparsity() is None:
            return np.reshape(values, self._shape(index))
        sparsity = tensor.Sparsity()
        order = list(map(sparsity.TraversalOrder, range(sparsity.TraversalOrderLength())))
        *leading, axis = map(sparsity.DimMetadata, range(sparsity.DimMetadataLength()))
        in_rows = all(each.Format() == tflite.DimensionType.DENSE for each in leading)
        if order != sorted(order) or sparsity.BlockMapLength() or not in_rows:
            raise _unsupported("a sparse constant that is not compressed row by row")
        starts = _view(_INDEX_VECTORS[axis.ArraySegmentsType()], axis.ArraySegments())
        columns = _view(_INDEX_VECTORS[axis.ArrayIndicesType()], axis.ArrayIndices())
        counts = np.diff(starts.ValuesAsNumpy().astype(int))
        if counts.sum() != len(values):
            raise InputError("its sparse weights are damaged")
        dense = np.zeros(self._shape(index), np.float32)
        rows = np.repeat(np.arange(len(counts)), counts)
        dense.reshape(len(counts), -1)[rows, columns.ValuesAsNumpy()] = values
        return dense

    def _value(self, tensor: int) -> str:
        if tensor not in self._names:
            kind = self._kind(tensor)
            translate = getattr(self, f"_on_{kind}".lower(), None)
            if translate is None:
                raise _unsupported(f"the TensorFlow Lite operator {kind}")
            self._names[tensor] = translate(self._producers[tensor])
        return self._names[tensor]

    def _activate(self, value: str, options: Any) -> str:
        match options.FusedActivationFunction():
            case tflite.ActivationFunctionType.NONE:
                return value
            case tflite.ActivationFunctionType.RELU:
                return self._emit("Relu", value)
            case tflite.ActivationFunctionType.RELU6:
                return self._emit("Clip", value, np.array(0, "f4"), np.array(6, "f4"))
        raise _unsupported("an activation other than RELU and RELU6")

    def _window(
        self, source: int, kernel: list[int], options: Any, dilations: ArrayLike = 1
    ) -> dict[str, list[int]]:
        strides = [options.StrideH(), options.StrideW()]
        total = np.zeros(2, int)
        if options.Padding() == tflite.Padding.SAME:
            last_step = (np.array(self._shape(source)[1:3]) - 1) % strides + 1
            total = np.maximum((np.array(kernel) - 1) * dilations + 1 - last_step, 0)
        pads = np.concatenate([total // 2, total - total // 2]).tolist()
        return {"kernel_shape": kernel, "strides": strides, "pads": pads}

    def _padding(self, operator: Any) -> NDArray[Any]:
        if operator.InputsLength() > 2:
            raise _unsupported("padding with a value")
        return self._constant(operator.Inputs(1))

    def _convolve(
        self,
        operator: Any,
        options: Any,
        weights: NDArray[Any],
        groups: int,
        kept: slice = slice(None),
    ) -> str:
        source = operator.Inputs(0)
        dilations = [options.DilationHFactor(), options.DilationWFactor()]
        window = self._window(source, list(weights.shape[2:]), options, dilations)
        window["dilations"] = dilations
        if self._kind(source) == "PAD":
            padding = self._padding(self._producers[source])
            if not padding[[0, 3]].any():
                window["pads"] = (padding[1:3].T.ravel() + window["pads"]).tolist()
                source = self._producers[source].Inputs(0)
        weights, bias = weights[kept], self._constant(operator.Inputs(2))[kept]
        convolve = partial(self._emit, "Conv", group=groups, **window)
        pointwise = window["kernel_shape"] == window["strides"] == [1, 1] and not any(
            window["pads"]
        )
        if pointwise and self._kind(source) == "RESIZE_BILINEAR":
            # Both are linear, so the convolution can come first, on a quarter of the pixels.
            resize = self._producers[source]
            value = self._resize(resize, convolve(self._value(resize.Inputs(0)), weights, bias))
        else:
            value = convolve(self._value(source), weights, bias)
        return self._activate(value, options)

    def _on_conv_2d(self, operator: Any, kept: slice = slice(None)) -> str:
        options = _view(tflite.Conv2DOptions, operator.BuiltinOptions())
        weights = self._constant(operator.Inputs(1)).transpose(0, 3, 1, 2)
        return self._convolve(operator, options, weights, 1, kept)

    def _on_depthwise_conv_2d(self, operator: Any) -> str:
        options = _view(tflite.DepthwiseConv2DOptions, operator.BuiltinOptions())
        weights = self._constant(operator.Inputs(1)).transpose(3, 0, 1, 2)
        return self._convolve(operator, options, weights, self._shape(operator.Inputs(0))[3])

    def _on_max_pool_2d(self, operator: Any) -> str:
        options = _view(tflite.Pool2DOptions, operator.BuiltinOptions())
        source = operator.Inputs(0)
        window = self._window(source, [options.FilterHeight(), options.FilterWidth()], options)
        return self._activate(self._emit("MaxPool", self._value(source), **window), options)

    def _on_add(self, operator: Any) -> str:
        if len({len(self._shape(each)) for each in operator.InputsAsNumpy()}) > 1:
            raise _unsupported("a sum of tensors of different ranks")
        total = self._emit("Add", *map(self._value, operator.InputsAsNumpy()))
        return self._activate(total, _view(tflite.AddOptions, operator.BuiltinOptions()))

    def _on_pad(self, operator: Any) -> str:
        padding = self._padding(operator)[_CHANNELS_FIRST]
        return self._emit("Pad", self._value(operator.Inputs(0)), padding.T.ravel())

    def _on_resize_bilinear(self, operator: Any) -> str:
        return self._resize(operator, self._value(operator.Inputs(0)))

    def _resize(self, operator: Any, value: str) -> str:
        options = _view(tflite.ResizeBilinearOptions, operator.BuiltinOptions())
        if options.AlignCorners() and options.HalfPixelCenters():
            raise _unsupported("resizing with both aligned corners and half-pixel centres")
        mode = "align_corners" if options.AlignCorners() else "asymmetric"
        zoom = self._constant(operator.Inputs(1)) / self._shape(operator.Inputs(0))[1:3]
        return self._emit(
            "Resize",
            value,
            "",
            np.array([1, 1, *zoom], np.float32),
            mode="linear",
            coordinate_transformation_mode="half_pixel" if options.HalfPixelCenters() else mode,
        )

    def _on_depth_to_space(self, operator: Any) -> str:
        block = _view(tflite.DepthToSpaceOptions, operator.BuiltinOptions()).BlockSize()
        return self._emit("DepthToSpace", self._value(operator.Inputs(0)), blocksize=block)

    def _on_reshape(self, operator: Any) -> str:
        value = self._value(operator.Inputs(0))
        if len(self._shape(operator.Inputs(0))) == 4:
            value = self._emit("Transpose", value, perm=_CHANNELS_LAST)
        shape = self._shape(operator.Outputs(0))
        value = self._emit("Reshape", value, np.array([0, *shape[1:]]))
        return self._emit("Transpose", value, perm=_CHANNELS_FIRST) if len(shape) == 4 else value

    def _on_concatenation(self, operator: Any) -> str:
        options = _view(tflite.ConcatenationOptions, operator.BuiltinOptions())
        is_map = len(self._shape(operator.Inputs(0))) == 4
        axis = _CHANNELS_LAST[options.Axis()] if is_map else options.Axis()
        joined = self._emit("Concat", *map(self._value, operator.InputsAsNumpy()), axis=axis)
        return self._activate(joined, options)

    def _on_logistic(self, operator: Any) -> str:
        return self._emit("Sigmoid", self._value(operator.Inputs(0)))

    def _on_prelu(self, operator: Any) -> str:
        slopes, shape = self._constant(operator.Inputs(1)), self._shape(operator.Inputs(0))
        if len(shape) != 4 or slopes.shape[-1:] != (slopes.size,):
            raise _unsupported("PRELU without one slope for each channel of a map")
        return self._emit("PRelu", self._value(operator.Inputs(0)), slopes.reshape(-1, 1, 1))

    def _on_mean(self, operator: Any) -> str:
        axes = sorted(self._constant(operator.Inputs(1)).ravel() % 4)
        if len(self._shape(operator.Inputs(0))) != 4 or axes != [1, 2]:
            raise _unsupported("a mean that is not over the rows and columns of a map")
        mean = self._emit("GlobalAveragePool", self._value(operator.Inputs(0)))
        return mean if len(self._shape(operator.Outputs(0))) == 4 else self._emit("Flatten", mean)

    def _on_fully_connected(self, operator: Any) -> str:
        source, weights, bias = operator.InputsAsNumpy()
        if len(self._shape(source)) != 2 or bias < 0:
            raise _unsupported("FULLY_CONNECTED on a map or without a bias")
        constants = self._constant(weights), self._constant(bias)
        value = self._emit("Gemm", self._value(source), *constants, transB=1)
        return self._activate(value, _view(tflite.FullyConnectedOptions, operator.BuiltinOptions()))
