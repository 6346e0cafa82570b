"""A tiny TensorFlow Lite landmark model that uses the operators of BlazePose."""

import flatbuffers
import numpy as np
import tflite

TYPES = {"float32": 0, "float16": 1, "int32": 2}


class Table(dict):
    """The fields of a flatbuffer table. Lists hold tables; arrays hold numbers."""

    def __init__(self, kind, **fields):
        super().__init__(fields)
        self.kind = kind


def pack(builder, value):
    if isinstance(value, str):
        return builder.CreateString(value)
    if isinstance(value, np.ndarray):
        return builder.CreateNumpyVector(value)
    if isinstance(value, list):
        offsets = [pack(builder, item) for item in value]
        builder.StartVector(4, len(offsets), 4)
        for offset in reversed(offsets):
            builder.PrependUOffsetTRelative(offset)
        return builder.EndVector()
    if not isinstance(value, Table):
        return value
    fields = {name: pack(builder, field) for name, field in value.items()}
    getattr(tflite, f"{value.kind}Start")(builder)
    for name, field in fields.items():
        getattr(tflite, f"{value.kind}Add{name}")(builder, field)
    return getattr(tflite, f"{value.kind}End")(builder)


def ints(*values):
    return np.array(values, np.int32)


class LandmarkModel:
    """It sees the same person in any picture: `WORLD` is its output in metres."""

    WORLD = np.linspace(-1, 1, 117, dtype="f2")

    def __init__(self):
        self.tensors, self.operators, self.buffers = [], [], [Table("Buffer")]
        image = self.tensor(1, 256, 256, 3)
        stem = self.conv(image, (1, 128, 128, 4), np.ones((4, 3, 3, 3)), stride=2)
        self.padding = self.constant(ints([0, 0], [1, 1], [1, 1], [0, 0]))
        padded = self.operator("PAD", [stem, self.padding], (1, 130, 130, 4))
        maps = self.operator(
            "DEPTHWISE_CONV_2D",
            [padded, self.halves(np.ones((1, 3, 3, 4))), self.halves(np.zeros(4))],
            (1, 64, 64, 4),
            Table("DepthwiseConv2DOptions", Padding=1, StrideH=2, StrideW=2),
        )
        self.zoom = self.constant(ints(64, 64))
        centred = Table("ResizeBilinearOptions", HalfPixelCenters=True)
        blurred = self.operator(
            "RESIZE_BILINEAR", [self.pool(maps, 2), self.zoom], (1, 64, 64, 4), centred
        )
        relu6 = Table("AddOptions", FusedActivationFunction=3)
        maps = self.operator("ADD", [maps, blurred], (1, 64, 64, 4), relu6)
        halves = Table("DepthToSpaceOptions", BlockSize=2)
        point = self.operator("DEPTH_TO_SPACE", [self.pool(maps, 64)], (1, 2, 2, 1), halves)

        def head(bias):
            weights = np.zeros((len(bias), 2, 2, 1))
            cell = self.conv(point, (1, 1, 1, len(bias)), weights, bias, stride=2)
            return self.operator("RESHAPE", [cell], (1, len(bias)))

        parts = [head(np.arange(100)), head(np.arange(95))]
        outputs = {
            "Identity": self.operator(
                "CONCATENATION", parts, (1, 195), Table("ConcatenationOptions", Axis=1)
            ),
            "Identity_1": self.operator("LOGISTIC", [head([2])], (1, 1)),
            "Identity_3": self.conv(maps, (1, 64, 64, 39), np.eye(39, 4)[:, None, None]),
            "Identity_4": head(self.WORLD),
        }
        self.outputs = ints(*outputs.values())
        for name, tensor in outputs.items():
            self.tensors[tensor]["Name"] = name

    def tensor(self, *shape, **fields):
        self.tensors.append(Table("Tensor", Shape=ints(*shape), **fields))
        return len(self.tensors) - 1

    def constant(self, array, shape=None, **fields):
        self.buffers.append(Table("Buffer", Data=array.ravel().view("u1")))
        place = {"Buffer": len(self.buffers) - 1, "Type": TYPES[array.dtype.name]}
        return self.tensor(*(shape or array.shape), **place, **fields)

    def halves(self, values):
        array = np.asarray(values, "f2")
        return self.operator("DEQUANTIZE", [self.constant(array)], array.shape)

    def sparse(self, values):
        rows = values.reshape(-1, values.shape[-1]).astype("f4")
        starts = np.r_[0, np.count_nonzero(rows, axis=1).cumsum()]
        last = Table(
            "DimensionMetadata",
            ArraySegmentsType=1,
            ArraySegments=Table("Int32Vector", Values=ints(*starts)),
            ArrayIndicesType=1,
            ArrayIndices=Table("Int32Vector", Values=ints(*rows.nonzero()[1])),
        )
        axes = Table("SparsityParameters", DimMetadata=[Table("DimensionMetadata")] * 3 + [last])
        stored = self.constant(rows[rows != 0], values.shape, Sparsity=axes)
        return self.operator("DENSIFY", [stored], values.shape)

    def operator(self, kind, inputs, shape, options=None):
        ends = {"Inputs": ints(*inputs), "Outputs": ints(self.tensor(*shape))}
        fields = {"BuiltinOptions": options} if options is not None else {}
        self.operators.append(Table("Operator", OpcodeIndex=kind, **ends, **fields))
        return len(self.tensors) - 1

    def conv(self, source, shape, weights, bias=None, stride=1):
        kernel = self.sparse(weights) if weights.shape[1] == 1 else self.halves(weights)
        bias = self.halves(np.zeros(len(weights)) if bias is None else bias)
        options = Table("Conv2DOptions", StrideH=stride, StrideW=stride)
        return self.operator("CONV_2D", [source, kernel, bias], shape, options)

    def pool(self, source, size):
        _, side, _, channels = self.tensors[source]["Shape"]
        window = dict.fromkeys(("FilterHeight", "FilterWidth", "StrideH", "StrideW"), size)
        shape = (1, side // size, side // size, channels)
        return self.operator("MAX_POOL_2D", [source], shape, Table("Pool2DOptions", **window))

    def set(self, constant, values):
        self.buffers[self.tensors[constant]["Buffer"]]["Data"] = ints(*values).view("u1")

    def first(self, kind):
        return next(each for each in self.operators if each["OpcodeIndex"] == kind)

    def to_bytes(self):
        kinds = sorted({each["OpcodeIndex"] for each in self.operators})
        numbers = [getattr(tflite.BuiltinOperator, kind) for kind in kinds]
        codes = [Table("OperatorCode", DeprecatedBuiltinCode=n, BuiltinCode=n) for n in numbers]
        operators = [
            Table("Operator", **each | {"OpcodeIndex": kinds.index(each["OpcodeIndex"])})
            for each in self.operators
        ]
        ends = {"Inputs": ints(0), "Outputs": self.outputs}
        graph = Table("SubGraph", Tensors=self.tensors, Operators=operators, **ends)
        model = Table("Model", OperatorCodes=codes, Subgraphs=[graph], Buffers=self.buffers)
        builder = flatbuffers.Builder()
        builder.Finish(pack(builder, model), b"TFL3")
        return bytes(builder.Output())
