from __future__ import annotations

import collections.abc
import enum
import os
import typing

import numpy
import numpy.typing

__all__: list[str] = [
    "DOUBTS",
    "FAR",
    "HAND_GAIN",
    "HAS_BACKBONE",
    "MAX_CLASSES",
    "MAX_CYCLES",
    "MAX_FRAMES",
    "MAX_JOINTS",
    "MAX_PIXELS",
    "PACES",
    "PHASES",
    "POSE_FINGERPRINT",
    "STEPS",
    "BlazePose",
    "Blending",
    "Body",
    "Clip",
    "Counter",
    "Descriptor",
    "Estimator",
    "Examination",
    "Filters",
    "Footage",
    "HandReader",
    "Image",
    "LeadingHand",
    "LiveTracker",
    "Model",
    "NativeNetwork",
    "Network",
    "OneEuro",
    "Opinion",
    "PairStream",
    "PoseNetworks",
    "Stream",
    "Term",
    "ThirdColumn",
    "Up",
    "VideoStream",
    "Yuv",
    "active_isa",
    "active_ranges",
    "are_seconds",
    "bone_pair_curve",
    "bridge_gaps",
    "checked_field_of_view",
    "common_names",
    "conversion_fault",
    "count",
    "decide",
    "differentiate",
    "dtw",
    "encode_weights",
    "ever_given",
    "excursion",
    "fourier_pyramid",
    "frame_channels",
    "frame_units",
    "has_fingers",
    "has_vnni",
    "linear_scores",
    "nominal_curve",
    "place_in_room",
    "place_joint",
    "progress",
    "reach",
    "region_distance",
    "region_to_frame",
    "region_upright",
    "resample",
    "round_and_multiply",
    "se3_exp",
    "se3_interpolate",
    "se3_log",
    "segment",
    "segment_scene",
    "shares_slot",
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
    def scores(self, people: tuple) -> tuple[int, list[float]]:
        """
        The closest label, and the score of each.
        """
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

class Opinion:
    @property
    def decidable(self) -> bool: ...
    @property
    def log_odds(self) -> float: ...
    @property
    def score(self) -> float: ...

class Examination:
    def __init__(self, model: Model, people: tuple) -> None: ...
    def floats(self, name: str) -> list[float]:
        """
        An entry of the head that judges.
        """
    def opinions(
        self, points: typing.Annotated[numpy.typing.ArrayLike, numpy.float32]
    ) -> list[Opinion]: ...
    @property
    def first_label(self) -> int: ...
    @property
    def hidden_joints(self) -> list[int]: ...
    @property
    def points(self) -> numpy.typing.NDArray[numpy.float32]:
        """
        The clean frames. Each ends with the body joints of everybody in turn.
        """
    @property
    def times(self) -> numpy.typing.NDArray[numpy.float64]: ...

class Stream:
    def __init__(self, model: Model, up: Up) -> None: ...
    def expect_seconds(self) -> None: ...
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
    def expect_seconds(self) -> None: ...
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
    def expect_seconds(self) -> None: ...
    def finish(self) -> tuple[int, list[tuple[float, float, float, float, int]]]: ...
    def push(
        self,
        joints: typing.Annotated[numpy.typing.ArrayLike, numpy.float32] | None,
        seconds: typing.SupportsFloat | typing.SupportsIndex,
        confidence: typing.Annotated[numpy.typing.ArrayLike, numpy.float32] | None,
    ) -> tuple[int, list[tuple[float, float, float, float, int]]]: ...

class Yuv:
    class Standard(enum.Enum):
        bt2020: typing.ClassVar[Yuv.Standard]
        bt601: typing.ClassVar[Yuv.Standard]
        bt709: typing.ClassVar[Yuv.Standard]
        smpte240m: typing.ClassVar[Yuv.Standard]
        @classmethod
        def __new__(cls, value): ...

    def __init__(self, standard: Yuv.Standard, full_range: bool) -> None: ...

class Image:
    def __init__(
        self,
        planes: typing.Annotated[collections.abc.Sequence[numpy.ndarray], "FixedSize(3)"],
        yuv: Yuv | None,
        bits: typing.SupportsInt | typing.SupportsIndex,
        to_stored: typing.Annotated[numpy.typing.ArrayLike, numpy.float64],
        width: typing.SupportsInt | typing.SupportsIndex,
        height: typing.SupportsInt | typing.SupportsIndex,
    ) -> None: ...
    def crop(
        self,
        regions: collections.abc.Sequence[
            typing.Annotated[
                collections.abc.Sequence[typing.SupportsFloat | typing.SupportsIndex],
                "FixedSize(4)",
            ]
        ],
        size: typing.SupportsInt | typing.SupportsIndex,
        low: typing.SupportsFloat | typing.SupportsIndex,
        high: typing.SupportsFloat | typing.SupportsIndex,
        black_border: bool,
    ) -> numpy.typing.NDArray[numpy.float32]: ...
    def sample(
        self,
        to_image: typing.Annotated[numpy.typing.ArrayLike, numpy.float64],
        low: typing.SupportsFloat | typing.SupportsIndex,
        high: typing.SupportsFloat | typing.SupportsIndex,
        black_border: bool,
        out: numpy.typing.NDArray[numpy.float32],
    ) -> None: ...

class Network:
    def __init__(self, run: collections.abc.Callable) -> None:
        """
        From a function of (pictures, 3, side, side) that gives a list of arrays.
        """

class NativeNetwork(Network):
    def __init__(self, data: bytes, vnni: bool = True) -> None:
        """
        From the encoded record of one network.
        """
    def run(
        self, pictures: typing.Annotated[numpy.typing.ArrayLike, numpy.float32]
    ) -> list[numpy.typing.NDArray[numpy.float32]]: ...

class PoseNetworks:
    @staticmethod
    def from_bytes(data: bytes) -> PoseNetworks: ...
    @staticmethod
    def load(path: os.PathLike | str | bytes) -> PoseNetworks: ...
    def detector(self) -> Network: ...
    def hand(self) -> Network: ...
    def landmarks(self) -> Network: ...
    def palm(self) -> Network: ...

class Blending:
    @typing.overload
    def __init__(
        self,
        joints: collections.abc.Sequence[
            collections.abc.Mapping[
                typing.SupportsInt | typing.SupportsIndex,
                typing.SupportsFloat | typing.SupportsIndex,
            ]
        ],
    ) -> None: ...
    @typing.overload
    def __init__(
        self, source: dict, target: dict, given: collections.abc.Sequence[bool]
    ) -> None: ...
    def apply(
        self,
        points: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
        confidence: typing.Annotated[numpy.typing.ArrayLike, numpy.float32] | None,
    ) -> tuple[numpy.typing.NDArray[numpy.float32], numpy.typing.NDArray[numpy.float32] | None]: ...
    @property
    def joints(self) -> list[dict[int, float]]: ...

class OneEuro:
    def __init__(
        self,
        min_cutoff: typing.SupportsFloat | typing.SupportsIndex,
        beta: typing.SupportsFloat | typing.SupportsIndex,
        speed_cutoff: typing.SupportsFloat | typing.SupportsIndex = 1.0,
    ) -> None: ...

class Filters:
    """
    How a model's output is steadied over time.
    """
    def __init__(
        self,
        joints: OneEuro | None = None,
        pixels: OneEuro | None = None,
        region: OneEuro | None = None,
    ) -> None: ...

class Estimator:
    def __init__(
        self,
        layout: dict,
        filters: Filters,
        smooth: bool,
        estimate: collections.abc.Callable,
        detect: collections.abc.Callable,
    ) -> None: ...
    def detect(
        self,
        frame: typing.Any,
        view: typing.Annotated[
            collections.abc.Sequence[typing.SupportsFloat | typing.SupportsIndex], "FixedSize(4)"
        ],
    ) -> list[tuple[typing.Annotated[list[float], "FixedSize(4)"], float]]: ...
    def estimate(
        self,
        frame: typing.Any,
        regions: collections.abc.Sequence[
            typing.Annotated[
                collections.abc.Sequence[typing.SupportsFloat | typing.SupportsIndex],
                "FixedSize(4)",
            ]
        ],
    ) -> list[
        tuple[
            numpy.typing.NDArray[numpy.float32],
            numpy.typing.NDArray[numpy.float32],
            numpy.typing.NDArray[numpy.float32],
            typing.Annotated[list[float], "FixedSize(4)"],
            float,
            float | None,
        ]
    ]: ...

class BlazePose(Estimator):
    @staticmethod
    def filters() -> Filters: ...
    def __init__(self, detector: Network, landmarks: Network, smooth: bool, name: str) -> None: ...

class HandReader:
    def __init__(self, palms: Network, landmarks: Network) -> None: ...

class Footage:
    def __init__(
        self,
        estimator: Estimator,
        hands: HandReader | None,
        main_only: bool,
        stretch: typing.SupportsFloat | typing.SupportsIndex,
    ) -> None: ...
    def __len__(self) -> int: ...
    def append(self, next: Footage) -> bool: ...
    def people(self) -> list: ...
    def push(self, frame: typing.Any) -> None: ...
    def push_photo(self, photo: typing.Any) -> None: ...

class LiveTracker:
    def __init__(
        self,
        estimator: Estimator,
        hands: HandReader | None,
        max_people: typing.SupportsInt | typing.SupportsIndex,
        max_fps: typing.SupportsFloat | typing.SupportsIndex,
    ) -> None: ...
    def push(self, frame: typing.Any) -> list: ...
    def reset(self) -> None: ...
    @property
    def seconds(self) -> float: ...

class VideoStream:
    def __init__(
        self,
        model: Model,
        tracker: LiveTracker,
        field_of_view: typing.SupportsFloat | typing.SupportsIndex,
    ) -> None:
        """
        It takes over the tracker, which must not be used again.
        """
    def finish(self) -> list: ...
    def push(self, frame: typing.Any) -> list: ...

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
def checked_field_of_view(degrees: typing.SupportsFloat | typing.SupportsIndex | None) -> float: ...
def common_names(layout: dict) -> list[str]: ...
def conversion_fault(source: dict, target: dict) -> str: ...
def count(layout: dict, clip: Clip) -> list[list[tuple[float, float, float, float, int]]]: ...
def decide(
    margins: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
    log_odds: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
    postures: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
    limits: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
) -> tuple[list[int], list[float]]: ...
def differentiate(
    values: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
    times: typing.Annotated[numpy.typing.ArrayLike, numpy.float64],
    unit: typing.SupportsFloat | typing.SupportsIndex,
) -> numpy.typing.NDArray[numpy.float32]: ...
def dtw(
    a: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
    b: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
) -> tuple[float, numpy.typing.NDArray[numpy.int32]]: ...
def encode_weights(record: dict) -> bytes: ...
def ever_given(points: typing.Annotated[numpy.typing.ArrayLike, numpy.float32]) -> bytes: ...
def excursion(
    joints: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
    times: typing.Annotated[numpy.typing.ArrayLike, numpy.float64],
) -> tuple[float, float]:
    """
    The reach of clean joints, and the share of it at which they end.
    """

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
def has_fingers(layout: dict) -> bool: ...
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
def place_in_room(
    layout: dict,
    joints: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
    pixels: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
    confidence: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
    times: typing.Annotated[numpy.typing.ArrayLike, numpy.float64],
    width: typing.SupportsInt | typing.SupportsIndex,
    height: typing.SupportsInt | typing.SupportsIndex,
    field_of_view: typing.SupportsFloat | typing.SupportsIndex,
) -> numpy.typing.NDArray[numpy.float32]: ...
def place_joint(
    name: str,
    known: collections.abc.Mapping[
        str,
        collections.abc.Mapping[
            typing.SupportsInt | typing.SupportsIndex, typing.SupportsFloat | typing.SupportsIndex
        ],
    ],
) -> dict[int, float]: ...
def progress(
    values: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
    times: typing.Annotated[numpy.typing.ArrayLike, numpy.float64],
    method: str,
) -> numpy.typing.NDArray[numpy.float64]: ...
def reach(state: dict, clips: tuple) -> list[float]:
    """
    How far each clip goes from its first pose, in sizes of that pose.
    """

def region_distance(
    region: typing.Annotated[
        collections.abc.Sequence[typing.SupportsFloat | typing.SupportsIndex], "FixedSize(4)"
    ],
    other: typing.Annotated[
        collections.abc.Sequence[typing.SupportsFloat | typing.SupportsIndex], "FixedSize(4)"
    ],
) -> float: ...
def region_to_frame(
    region: typing.Annotated[
        collections.abc.Sequence[typing.SupportsFloat | typing.SupportsIndex], "FixedSize(4)"
    ],
    size: typing.SupportsInt | typing.SupportsIndex,
) -> typing.Annotated[list[float], "FixedSize(6)"]: ...
def region_upright(
    region: typing.Annotated[
        collections.abc.Sequence[typing.SupportsFloat | typing.SupportsIndex], "FixedSize(4)"
    ],
    joints: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
) -> numpy.typing.NDArray[numpy.float32]: ...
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
def shares_slot(
    max_fps: typing.SupportsFloat | typing.SupportsIndex,
    earlier: typing.SupportsFloat | typing.SupportsIndex,
    seconds: typing.SupportsFloat | typing.SupportsIndex,
) -> bool: ...
def smooth(
    values: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
    times: typing.Annotated[numpy.typing.ArrayLike, numpy.float64],
    seconds: typing.SupportsFloat | typing.SupportsIndex,
) -> numpy.typing.NDArray[numpy.float32]: ...
def supported_isas() -> list[str]: ...
def use_isa(name: str) -> None: ...

DOUBTS: list = [
    0.30000001192092896,
    1.7000000476837158,
    -8.0,
    1.100000023841858,
    1.0,
    2.0,
    1.7000000476837158,
    -3.0,
]
FAR: float = 0.6299999952316284
HAND_GAIN: float = 5.0
HAS_BACKBONE: bool = True
MAX_CLASSES: int = 10000
MAX_CYCLES: int = 3
MAX_FRAMES: int = 10000000
MAX_JOINTS: int = 256
MAX_PIXELS: int = 67108864
PACES: int = 3
PHASES: int = 5
POSE_FINGERPRINT: str = "59216ddfa4d4d7bd6cac309b99700cf64f45b0b8f065c284dacb75ebb8c92969"
STEPS: int = 16
