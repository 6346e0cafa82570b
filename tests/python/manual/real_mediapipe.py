"""Runs an example against MediaPipe itself, in the Python that ANYVIEW_MEDIAPIPE_PYTHON names.

That Python borrows anyview from this one, so the two must be of one version.
"""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

PYTHON = os.environ.get("ANYVIEW_MEDIAPIPE_PYTHON")

# MediaPipe's newer releases send usage metrics to Google, and have no setting against that.
_WITHOUT_NETWORK = ("unshare", "--map-root-user", "--net")


def output_of(code):
    from anyview.pose.networks.weights import DETECTOR, LANDMARKS

    for weights in (DETECTOR, LANDMARKS):
        Path(weights.name).write_bytes(weights.read())
    command = [*_WITHOUT_NETWORK, PYTHON, "-I", __file__, *sys.path]
    return subprocess.check_output(command, input=code, text=True)


def _write_task(path):
    """Google's file is on no package index, so it is put together from the same two networks."""
    with zipfile.ZipFile(path, "w") as task:
        task.write("pose_detection.tflite", "pose_detector.tflite")
        landmarks = Path("pose_landmark_full.tflite").read_bytes()
        task.writestr("pose_landmarks_detector.tflite", _with_metadata(landmarks))


def _with_metadata(network):
    """Says that pixels go in from 0 to 1. MediaPipe 1.5 cannot import its own writer of this."""
    from mediapipe.tasks.metadata import metadata_schema_py_generated as about
    from mediapipe.tasks.metadata import schema_py_generated as tflite

    scaling = _table(
        about.ProcessUnitT,
        optionsType=about.ProcessUnitOptions.NormalizationOptions,
        options=_table(about.NormalizationOptionsT, mean=[0.0], std=[255.0]),
    )
    model = tflite.ModelT.InitFromObj(tflite.Model.GetRootAsModel(network, 0))
    graph = _table(
        about.SubGraphMetadataT,
        inputTensorMetadata=[_table(about.TensorMetadataT, processUnits=[scaling])],
        outputTensorMetadata=[about.TensorMetadataT() for _ in model.subgraphs[0].outputs],
    )
    metadata = _packed(_table(about.ModelMetadataT, subgraphMetadata=[graph]), b"M001")
    entry = _table(tflite.MetadataT, name="TFLITE_METADATA", buffer=len(model.buffers))
    model.metadata.append(entry)
    model.buffers.append(_table(tflite.BufferT, data=metadata))
    return _packed(model, b"TFL3")


def _table(kind, **fields):
    table = kind()
    vars(table).update(fields)
    return table


def _packed(table, identifier):
    import flatbuffers

    builder = flatbuffers.Builder()
    builder.Finish(table.Pack(builder), identifier)
    return bytes(builder.Output())


if __name__ == "__main__":
    sys.path += sys.argv[1:]
    _write_task("pose_landmarker_full.task")
    exec(sys.stdin.read(), {"__name__": "__main__"})
