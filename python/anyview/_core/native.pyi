from __future__ import annotations

import collections.abc
import enum
import os
import typing

import numpy
import numpy.typing

__all__: list[str] = [
    "FAR",
    "HAND_GAIN",
    "HAS_BACKBONE",
    "MAX_CLASSES",
    "MAX_CYCLES",
    "MAX_FRAMES",
    "MAX_JOINTS",
    "PACES",
    "PHASES",
    "STEPS",
    "Backbone",
    "Body",
    "Clip",
    "Counter",
    "Descriptor",
    "LayerKind",
    "LayerSpec",
    "LeadingHand",
    "Model",
    "Network",
    "PairStream",
    "Stream",
    "Term",
    "ThirdColumn",
    "Up",
    "active_isa",
    "active_ranges",
    "are_seconds",
    "bone_pair_curve",
    "bridge_gaps",
    "count",
    "decide",
    "differentiate",
    "dtw",
    "fourier_pyramid",
    "frame_channels",
    "frame_units",
    "has_vnni",
    "linear_scores",
    "nominal_curve",
    "progress",
    "reach",
    "resample",
    "round_and_multiply",
    "sample_region",
    "se3_exp",
    "se3_interpolate",
    "se3_log",
    "segment",
    "segment_scene",
    "smooth",
    "supported_isas",
    "use_isa",
]

class Up(enum.Enum):
    minus_x: typing.ClassVar[Up]
    minus_y: typing.ClassVar[Up]
    minus_z: typing.ClassVar[Up]
    unknown: typing.ClassVar[Up]
    x: typing.ClassVar[Up]
    y: typing.ClassVar[Up]
    z: typing.ClassVar[Up]
    @classmethod
    def __new__(cls, value): ...

class ThirdColumn(enum.Enum):
    confidence: typing.ClassVar[ThirdColumn]
    depth: typing.ClassVar[ThirdColumn]
    useless: typing.ClassVar[ThirdColumn]
    @classmethod
    def __new__(cls, value): ...

class Clip:
    def __init__(
        self,
        joints: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
        times: typing.Annotated[numpy.typing.ArrayLike, numpy.float64],
        confidence: typing.Annotated[numpy.typing.ArrayLike, numpy.float32] | None,
        up: Up,
        sparse: bool,
        has_depth: bool,
        joint_count: typing.SupportsInt | typing.SupportsIndex,
    ) -> None: ...

class Body:
    def __init__(self, layout: dict) -> None: ...
    def align(
        self, joints: typing.Annotated[numpy.typing.ArrayLike, numpy.float32]
    ) -> numpy.typing.NDArray[numpy.float32]: ...
    def clean(
        self,
        clip: Clip,
        min_confidence: typing.SupportsFloat | typing.SupportsIndex,
        *,
        weighs_hands: bool = False,
    ) -> tuple[numpy.typing.NDArray[numpy.float32], numpy.typing.NDArray[numpy.float64]]: ...
    def face_front(
        self, joints: typing.Annotated[numpy.typing.ArrayLike, numpy.float32]
    ) -> numpy.typing.NDArray[numpy.float32]: ...
    def first_pose(
        self, clip: Clip, rest_bones: typing.Annotated[numpy.typing.ArrayLike, numpy.float32]
    ) -> numpy.typing.NDArray[numpy.float32]: ...
    def mark_lost(
        self, joints: typing.Annotated[numpy.typing.ArrayLike, numpy.float32]
    ) -> numpy.typing.NDArray[numpy.float32]: ...
    def measure(
        self, clips: tuple, threads: typing.SupportsInt | typing.SupportsIndex
    ) -> tuple[list[float], list[float]]: ...
    def normalise(
        self,
        joints: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
        lengths: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
    ) -> numpy.typing.NDArray[numpy.float32]: ...
    def posture(self, clip: Clip) -> typing.Annotated[list[float], "FixedSize(2)"]: ...
    def seen_shares(self, clip: Clip) -> numpy.typing.NDArray[numpy.float32]: ...
    def select(
        self, joints: typing.Annotated[numpy.typing.ArrayLike, numpy.float32]
    ) -> numpy.typing.NDArray[numpy.float32]: ...
    def shows(
        self, clip: Clip, part: collections.abc.Sequence[typing.SupportsInt | typing.SupportsIndex]
    ) -> bool: ...
    def third_column(
        self, joints: typing.Annotated[numpy.typing.ArrayLike, numpy.float32], up: Up
    ) -> ThirdColumn | None: ...
    def torsos_apart(
        self,
        first: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
        second: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
    ) -> numpy.typing.NDArray[numpy.float32]: ...
    @property
    def below_hips(self) -> list[int]: ...
    @property
    def corners(self) -> typing.Annotated[list[int], "FixedSize(4)"]: ...
    @property
    def hands(self) -> list[int]: ...
    @property
    def mirror(self) -> list[int]: ...
    @property
    def names(self) -> list[str]: ...
    @property
    def parents(self) -> list[int]: ...

class LeadingHand:
    def __init__(self, body: Body) -> None: ...
    def take(
        self,
        joints: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
        times: typing.Annotated[numpy.typing.ArrayLike, numpy.float64],
        confidence: typing.Annotated[numpy.typing.ArrayLike, numpy.float32] | None,
        up: Up,
    ) -> tuple[numpy.typing.NDArray[numpy.float32], numpy.typing.NDArray[numpy.float32]]:
        """
        The next frames' hand, and its confidence.
        """

class Descriptor:
    @staticmethod
    def of_channels(state: dict) -> Descriptor:
        """
        One whose features are the paces and the channels of a relational state.
        """
    def __init__(self, state: dict) -> None: ...
    def describe(
        self, clips: tuple, threads: typing.SupportsInt | typing.SupportsIndex
    ) -> numpy.typing.NDArray[numpy.float32]: ...
    @property
    def size(self) -> int: ...

class Term:
    @staticmethod
    def given(landmarks: typing.SupportsInt | typing.SupportsIndex) -> list[Term]: ...
    @staticmethod
    def stacked(terms: collections.abc.Sequence[Term]) -> Term: ...
    @staticmethod
    def table(
        name: str, images: collections.abc.Sequence[collections.abc.Sequence[Term]]
    ) -> dict[str, list[float] | list[int] | list[str]]: ...
    @typing.overload
    def __add__(self, arg0: Term) -> Term: ...
    @typing.overload
    def __add__(self, arg0: typing.SupportsFloat | typing.SupportsIndex) -> Term: ...
    def __getitem__(self, row: typing.SupportsInt | typing.SupportsIndex) -> Term: ...
    @typing.overload
    def __mul__(self, arg0: Term) -> Term: ...
    @typing.overload
    def __mul__(self, arg0: typing.SupportsFloat | typing.SupportsIndex) -> Term: ...
    def __sub__(self, arg0: Term) -> Term: ...
    def __truediv__(self, arg0: Term) -> Term: ...
    def beside(self, direction: Term) -> Term: ...
    def change(self) -> Term: ...
    def constant(self, value: typing.SupportsFloat | typing.SupportsIndex) -> Term: ...
    def cross(self, other: Term) -> Term: ...
    def direction(self, least: typing.SupportsFloat | typing.SupportsIndex) -> Term: ...
    def distance(self, other: Term) -> Term: ...
    def dot(self, other: Term) -> Term: ...
    def higher(self, other: Term) -> Term: ...
    def length(self) -> Term: ...
    def lower(self, other: Term) -> Term: ...
    def mean(self) -> Term: ...
    def root(self) -> Term: ...
    def total(
        self,
        weights: typing.Annotated[
            collections.abc.Sequence[typing.SupportsFloat | typing.SupportsIndex], "FixedSize(16)"
        ],
    ) -> Term: ...
    @property
    def first(self) -> int: ...
    @property
    def rows(self) -> int: ...

class Model:
    @staticmethod
    def from_bytes(data: bytes) -> Model: ...
    @staticmethod
    def load(path: os.PathLike | str | bytes) -> Model: ...
    def __init__(self, record: dict) -> None: ...
    def floats(self, people: typing.SupportsInt | typing.SupportsIndex, name: str) -> list[float]:
        """
        An entry of the first head for so many people.
        """
    def knows(self, people: typing.SupportsInt | typing.SupportsIndex) -> bool: ...
    def margins(
        self, clips: tuple, threads: typing.SupportsInt | typing.SupportsIndex
    ) -> numpy.typing.NDArray[numpy.float32]: ...
    def recognize(self, clip: Clip) -> tuple[int, int, float]: ...
    def recognize_scene(self, first: Clip, second: Clip) -> tuple[int, int, float]: ...
    def require_usable(self, people: typing.SupportsInt | typing.SupportsIndex) -> None: ...
    def scene_margins(
        self, people: tuple, threads: typing.SupportsInt | typing.SupportsIndex
    ) -> numpy.typing.NDArray[numpy.float32]: ...
    def texts(self, name: str) -> list[str]: ...
    def to_bytes(self) -> bytes: ...
    def with_threshold(self, threshold: typing.SupportsFloat | typing.SupportsIndex) -> Model: ...
    @property
    def dimensions(self) -> int: ...
    @property
    def kinds(self) -> list[str]: ...
    @property
    def labels(self) -> list[str]: ...
    @property
    def threshold(self) -> float: ...

class Stream:
    def __init__(self, model: Model, up: Up) -> None: ...
    def finish(
        self,
    ) -> tuple[
        int,
        int,
        float,
        list[tuple[int, tuple[float, float, int, float, float | None, float | None], float]],
        float | None,
    ]: ...
    def push(
        self,
        joints: typing.Annotated[numpy.typing.ArrayLike, numpy.float32] | None,
        seconds: typing.SupportsFloat | typing.SupportsIndex,
        confidence: typing.Annotated[numpy.typing.ArrayLike, numpy.float32] | None,
    ) -> tuple[
        int,
        int,
        float,
        list[tuple[int, tuple[float, float, int, float, float | None, float | None], float]],
        float | None,
    ]: ...

class PairStream:
    def __init__(self, model: Model, up: Up) -> None: ...
    def finish(
        self,
    ) -> tuple[
        int,
        int,
        float,
        list[tuple[int, tuple[float, float, int, float, float | None, float | None], float]],
        float | None,
    ]: ...
    def push(
        self,
        first: tuple[
            typing.Annotated[numpy.typing.ArrayLike, numpy.float32] | None,
            typing.Annotated[numpy.typing.ArrayLike, numpy.float32] | None,
        ],
        second: tuple[
            typing.Annotated[numpy.typing.ArrayLike, numpy.float32] | None,
            typing.Annotated[numpy.typing.ArrayLike, numpy.float32] | None,
        ],
        seconds: typing.SupportsFloat | typing.SupportsIndex,
    ) -> tuple[
        int,
        int,
        float,
        list[tuple[int, tuple[float, float, int, float, float | None, float | None], float]],
        float | None,
    ]: ...

class Counter:
    def __init__(self, layout: dict, up: Up) -> None: ...
    def finish(self) -> tuple[int, list[tuple[float, float, float, float, int]]]: ...
    def push(
        self,
        joints: typing.Annotated[numpy.typing.ArrayLike, numpy.float32] | None,
        seconds: typing.SupportsFloat | typing.SupportsIndex,
        confidence: typing.Annotated[numpy.typing.ArrayLike, numpy.float32] | None,
    ) -> tuple[int, list[tuple[float, float, float, float, int]]]: ...

class Network:
    def __init__(self, run: collections.abc.Callable) -> None:
        """
        From a function of (pictures, 3, side, side) that gives a list of arrays.
        """

class LayerKind(enum.Enum):
    add: typing.ClassVar[LayerKind]
    depthwise: typing.ClassVar[LayerKind]
    max_pool: typing.ClassVar[LayerKind]
    pointwise: typing.ClassVar[LayerKind]
    stem: typing.ClassVar[LayerKind]
    upsample: typing.ClassVar[LayerKind]
    @classmethod
    def __new__(cls, value): ...

class LayerSpec:
    def __init__(
        self,
        kind: LayerKind,
        inputs: collections.abc.Sequence[typing.SupportsInt | typing.SupportsIndex],
        low: typing.SupportsFloat | typing.SupportsIndex,
        high: typing.SupportsFloat | typing.SupportsIndex,
        size: typing.SupportsInt | typing.SupportsIndex,
        stride: typing.SupportsInt | typing.SupportsIndex,
        pads: typing.Annotated[
            collections.abc.Sequence[typing.SupportsInt | typing.SupportsIndex], "FixedSize(4)"
        ],
        weights: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
        bias: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
    ) -> None: ...

class Backbone:
    def __init__(
        self,
        channels: typing.SupportsInt | typing.SupportsIndex,
        height: typing.SupportsInt | typing.SupportsIndex,
        width: typing.SupportsInt | typing.SupportsIndex,
        layers: collections.abc.Sequence[LayerSpec],
        outputs: collections.abc.Sequence[typing.SupportsInt | typing.SupportsIndex],
    ) -> None: ...
    def run(
        self, images: typing.Annotated[numpy.typing.ArrayLike, numpy.float32], vnni: bool = True
    ) -> list[numpy.ndarray]:
        """
        From channels-first images to channels-last maps.
        """

def active_isa() -> str: ...
def active_ranges(
    joints: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
    times: typing.Annotated[numpy.typing.ArrayLike, numpy.float64],
    margin: typing.SupportsFloat | typing.SupportsIndex,
    strays: typing.SupportsFloat | typing.SupportsIndex,
) -> list[tuple[float, float]]:
    """
    The seconds of the whole clip without its idle ends, and then those of each repetition.
    """

def are_seconds(times: typing.Annotated[numpy.typing.ArrayLike, numpy.float64]) -> bool: ...
def bone_pair_curve(
    body: Body,
    joints: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
    times: typing.Annotated[numpy.typing.ArrayLike, numpy.float64],
    at: typing.Annotated[numpy.typing.ArrayLike, numpy.float64],
) -> numpy.typing.NDArray[numpy.float32]: ...
def bridge_gaps(
    joints: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
    times: typing.Annotated[numpy.typing.ArrayLike, numpy.float64],
    max_gap: typing.SupportsFloat | typing.SupportsIndex,
) -> numpy.typing.NDArray[numpy.float32]: ...
def count(layout: dict, clip: Clip) -> list[list[tuple[float, float, float, float, int]]]: ...
def decide(
    margins: collections.abc.Sequence[typing.SupportsFloat | typing.SupportsIndex],
    log_odds: collections.abc.Sequence[typing.SupportsFloat | typing.SupportsIndex],
    posture: typing.Annotated[
        collections.abc.Sequence[typing.SupportsFloat | typing.SupportsIndex], "FixedSize(2)"
    ],
    limits: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
) -> tuple[int, float]: ...
def differentiate(
    values: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
    times: typing.Annotated[numpy.typing.ArrayLike, numpy.float64],
    unit: typing.SupportsFloat | typing.SupportsIndex,
) -> numpy.typing.NDArray[numpy.float32]: ...
def dtw(
    a: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
    b: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
) -> tuple[float, numpy.typing.NDArray[numpy.int32]]: ...
def fourier_pyramid(
    curves: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
    bins: typing.SupportsInt | typing.SupportsIndex,
    root: bool,
    onto: typing.Annotated[numpy.typing.ArrayLike, numpy.float32] | None,
    threads: typing.SupportsInt | typing.SupportsIndex,
) -> numpy.typing.NDArray[numpy.float32]: ...
def frame_channels(
    state: dict, clips: tuple, wanted: typing.Annotated[numpy.typing.ArrayLike, numpy.bool]
) -> numpy.typing.NDArray[numpy.float32]: ...
def frame_units(
    channels: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
    weights: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
    bias: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
) -> numpy.typing.NDArray[numpy.float32]: ...
def has_vnni() -> bool: ...
def linear_scores(
    features: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
    weights: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
    bias: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
    threads: typing.SupportsInt | typing.SupportsIndex,
) -> numpy.typing.NDArray[numpy.float32]: ...
def nominal_curve(
    curves: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
    rounds: typing.SupportsInt | typing.SupportsIndex,
    threads: typing.SupportsInt | typing.SupportsIndex,
) -> numpy.typing.NDArray[numpy.float32]: ...
def progress(
    values: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
    times: typing.Annotated[numpy.typing.ArrayLike, numpy.float64],
    method: str,
) -> numpy.typing.NDArray[numpy.float64]: ...
def reach(state: dict, clips: tuple) -> list[float]:
    """
    How far each clip goes from its first pose, in sizes of that pose.
    """

def resample(
    values: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
    times: typing.Annotated[numpy.typing.ArrayLike, numpy.float64],
    at: typing.Annotated[numpy.typing.ArrayLike, numpy.float64],
) -> numpy.typing.NDArray[numpy.float32]: ...
def round_and_multiply(
    rows: numpy.typing.NDArray[numpy.float32],
    gram: numpy.typing.NDArray[numpy.float32],
    threads: typing.SupportsInt | typing.SupportsIndex,
) -> bool: ...
def sample_region(
    channels: typing.Annotated[collections.abc.Sequence[numpy.ndarray], "FixedSize(3)"],
    to_rgb: typing.Annotated[numpy.typing.ArrayLike, numpy.float64],
    to_image: typing.Annotated[numpy.typing.ArrayLike, numpy.float64],
    low: typing.SupportsFloat | typing.SupportsIndex,
    high: typing.SupportsFloat | typing.SupportsIndex,
    black_border: bool,
    out: numpy.typing.NDArray[numpy.float32],
) -> None:
    """
    Resamples a region of a three-channel image into planar RGB.
    """

def se3_exp(
    twists: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
) -> numpy.typing.NDArray[numpy.float32]: ...
def se3_interpolate(
    a: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
    b: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
    share: typing.SupportsFloat | typing.SupportsIndex,
) -> numpy.typing.NDArray[numpy.float32]: ...
def se3_log(
    matrices: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
) -> numpy.typing.NDArray[numpy.float32]: ...
def segment(
    model: Model, clip: Clip, people: typing.SupportsInt | typing.SupportsIndex = 1
) -> list[tuple[float, float, int, float, float | None, float | None]]:
    """
    The frames of two people come joined.
    """

def segment_scene(
    model: Model, first: Clip, second: Clip
) -> list[tuple[float, float, int, float, float | None, float | None]]: ...
def smooth(
    values: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
    times: typing.Annotated[numpy.typing.ArrayLike, numpy.float64],
    seconds: typing.SupportsFloat | typing.SupportsIndex,
) -> numpy.typing.NDArray[numpy.float32]: ...
def supported_isas() -> list[str]: ...
def use_isa(name: str) -> None: ...

FAR: float = 0.6299999952316284
HAND_GAIN: float = 5.0
HAS_BACKBONE: bool = True
MAX_CLASSES: int = 10000
MAX_CYCLES: int = 3
MAX_FRAMES: int = 10000000
MAX_JOINTS: int = 256
PACES: int = 3
PHASES: int = 5
STEPS: int = 16
