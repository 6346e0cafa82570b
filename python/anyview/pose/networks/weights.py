"""Finds, downloads, checks and converts network weights."""

import hashlib
import sys
import tempfile
import threading
import zipfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path

from anyview import _core
from anyview._support.atomic import atomic_path
from anyview._support.errors import InputError, SetupError
from anyview.pose.folders import cache_folder, models_folder

WHEEL = "mediapipe-0.10.21-cp311-cp311-manylinux_2_28_x86_64.whl"
_WHEEL_SHA256 = "05dc4a9e593655a79558d05d6227d31018c2537a4bd3362b51e230cf22aecfe3"
NOT_INSTALLED = "pose estimation is not installed: add the extra anyview[cpu] or anyview[gpu]"
_MAX_BYTES = 1 << 31  # All that an ONNX file can hold.
_CONVERTER_VERSION = 4
_download_lock = threading.Lock()


@dataclass(frozen=True)
class Weights:
    """A model file, known by its content; `path` is None for those in Google's wheel."""

    name: str
    sha256: str
    path: Path | None = None

    @classmethod
    def at(cls, path: Path, sha256: str | None = None) -> "Weights":
        """A user's file. One that has moved is looked for in ANYVIEW_MODELS."""
        folder = models_folder()
        found = folder / path.name if folder and not path.is_file() else path
        if not found.is_file():
            raise SetupError(f"the pose model {path} is missing; put it there or in ANYVIEW_MODELS")
        status = found.stat()
        if status.st_size > _MAX_BYTES:
            raise SetupError(f"the pose model {found} passes the limit of {_MAX_BYTES:,} bytes")
        actual = _file_sha256(found.resolve(), status.st_mtime_ns, status.st_size)
        if sha256 not in (None, actual):
            raise SetupError(
                f"{found} is not the pose model that was used before (SHA-256 differs)"
            )
        return cls(path.name, actual, found.resolve())

    @property
    def is_tflite(self) -> bool:
        return self.name.lower().endswith(".tflite")

    def onnx(self, outputs: tuple[str, ...] = ()) -> bytes:
        """The network as ONNX; a TensorFlow Lite file is cut down to `outputs` and converted."""
        if not self.is_tflite:
            return self.read()

        def convert() -> bytes:
            from anyview.pose.networks.conversion import tflite_to_onnx

            return tflite_to_onnx(self.read(), outputs)

        return self._derived(outputs, ".onnx", convert)

    def layers(self, outputs: tuple[str, ...]) -> bytes:
        """The converted network for the C++ core; empty if the core lacks one of its layers."""

        def convert() -> bytes:
            from anyview.pose.networks.layers import core_record

            model = self.onnx(outputs)
            with suppress(InputError):
                return _core.encode_weights(core_record(model))
            return b""

        return self._derived(outputs, ".layers", convert)

    def _derived(self, outputs: tuple[str, ...], suffix: str, make: Callable[[], bytes]) -> bytes:
        """Cached on disk, because importing onnx alone takes most of a second."""
        stem = _sha256(repr((self.sha256, outputs, _CONVERTER_VERSION)).encode())[:16]
        # The name carries the checksum, so that a damaged file is noticed and rebuilt.
        for path in cache_folder("models").glob(f"{stem}-*{suffix}"):
            if (content := _read_if(path, path.stem.partition("-")[2])) is not None:
                return content
        _require_converter()
        content = make()
        _keep(f"{stem}-{_sha256(content)}{suffix}", content)
        return content

    def read(self) -> bytes:
        if self.path is not None:
            return self.path.read_bytes()
        if folder := models_folder():
            if (folder / WHEEL).is_file():
                return _unpack(folder / WHEEL)[self.name]
            if content := _read_if(folder / self.name, self.sha256):
                return content
            raise SetupError(
                f"ANYVIEW_MODELS is {folder}, which holds neither {WHEEL} "
                f"nor an intact {self.name} from it"
            )
        with _download_lock:
            cached = _read_if(cache_folder("models") / self.name, self.sha256)
            return cached or _download()[self.name]


DETECTOR = Weights(
    "pose_detection.tflite", "9ba9dd3d42efaaba86b4ff0122b06f29c4122e756b329d89dca1e297fd8f866c"
)
LANDMARKS = Weights(
    "pose_landmark_full.tflite", "e9a5c5cb17f736fafd4c2ec1da3b3d331d6edbe8a0d32395855aeb2cdfd64b9f"
)
HAND = Weights(
    "hand_landmark_full.tflite", "11c272b891e1a99ab034208e23937a8008388cf11ed2a9d776ed3d01d0ba00e3"
)
PALM = Weights(
    "palm_detection_full.tflite", "1b14e9422c6ad006cde6581a46c8b90dd573c07ab7f3934b5589e7cea3f89a54"
)
# For each anchor, a box with its keypoints, and the logit of its score.
DETECTOR_OUTPUTS = PALM_OUTPUTS = ("Identity", "Identity_1")
# Landmarks, presence, the heatmaps of the two landmarks that place the next crop, and metres.
LANDMARK_OUTPUTS = ("Identity", "Identity_1", "Identity_3:33:35", "Identity_4")
# Landmarks in the crop's pixels, the probabilities of presence and of handedness, and metres.
HAND_OUTPUTS = ("Identity", "Identity_1", "Identity_2", "Identity_3")
_NETWORKS = {
    "detector": (DETECTOR, DETECTOR_OUTPUTS, "pose_detection"),
    "landmarks": (LANDMARKS, LANDMARK_OUTPUTS, "pose_landmark"),
    "hand": (HAND, HAND_OUTPUTS, "hand_landmark"),
    "palm": (PALM, PALM_OUTPUTS, "palm_detection"),
}  # By their names in a weights file, with their folders in the wheel.


def weights_file() -> bytes:
    """All four networks, as `PoseNetworks` loads them in C++."""
    _require_converter()
    from anyview.pose.networks.layers import core_record

    return _core.encode_weights(
        {
            f"{name}.{entry}": values
            for name, (weights, outputs, _) in _NETWORKS.items()
            for entry, values in core_record(weights.onnx(outputs)).items()
        }
    )


def _require_converter() -> None:
    if not (find_spec("onnx") and find_spec("tflite")):
        raise SetupError(NOT_INSTALLED)


def _sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


@lru_cache(maxsize=16)
def _file_sha256(path: Path, modified: int, size: int) -> str:
    return _sha256(path.read_bytes())


def _read_if(path: Path, sha256: str) -> bytes | None:
    try:
        content = path.read_bytes()
    except OSError:
        return None
    return content if _sha256(content) == sha256 else None


def _keep(name: str, content: bytes) -> None:
    with suppress(OSError):  # On a full or read-only disk the weights serve from memory.
        folder = cache_folder("models")
        folder.mkdir(parents=True, exist_ok=True)
        with atomic_path(folder / name) as temporary:
            temporary.write_bytes(content)


def _unpack(wheel: Path) -> dict[str, bytes]:
    if _sha256(wheel.read_bytes()) != _WHEEL_SHA256:
        raise SetupError(
            f"{wheel} does not have the expected SHA-256; put an intact copy in a folder "
            "and name that folder in ANYVIEW_MODELS"
        )
    with zipfile.ZipFile(wheel) as archive:
        return {
            weights.name: archive.read(f"mediapipe/modules/{folder}/{weights.name}")
            for weights, _, folder in _NETWORKS.values()
        }


def _download() -> dict[str, bytes]:
    from anyview.pose.networks.download import download_wheel

    print("Downloading the pose weights (36 MB, once only)", file=sys.stderr, flush=True)
    with tempfile.TemporaryDirectory() as folder:
        try:
            wheel = download_wheel(WHEEL, Path(folder))
        except Exception as error:  # The client's errors share no narrower base.
            raise SetupError(
                f"the download of the pose weights failed ({error}). Name a mirror of the package "
                f"index in ANYVIEW_INDEX_URL or, to work offline, put {WHEEL} in a folder and name "
                "that folder in ANYVIEW_MODELS"
            ) from None
        files = _unpack(wheel)
    for name, content in files.items():
        _keep(name, content)
    return files
