"""Fuzz targets for the parsers written in Python. They need atheris.

    python tests/fuzz/fuzz_files.py TARGET [-max_total_time=600] [other libFuzzer options]

A parser may return a result or raise InputError. Any other exception, or a warning, is a finding.
"""

import io
import json
import os
import re
import shutil
import sys
import tempfile
import warnings
import zipfile
from pathlib import Path

import atheris
import numpy as np

with atheris.instrument_imports(include=["anyview"]):
    from anyview import Clip, InputError, Layout, datasets, mannequin, read_clip, write_clip
    from anyview.clips.files.json_clip import json_text
    from anyview.datasets import msr, release, ut
    from anyview.layouts.layout import TORSO
    from anyview.pose import BlazePose, Region, Runtime
    from anyview.pose.networks import conversion, layers, weights  # noqa: F401
    from anyview.video import Frame

sys.path.append(str(Path(__file__).parents[1] / "python"))
from clips.files import captures
from pose.networks.tflite_files import LandmarkModel

SEPARATOR = b"\n--\n"
KINECT = mannequin.perform("wave").clip()[:2]
MARKERS = {
    name: KINECT.joints[:, place].round()
    for place, name in enumerate(["LSHO", "RSHO", "LASI", "LPSI", "RHip"])
}
BOX = Layout("box", TORSO, dict.fromkeys(TORSO, "hip_centre"))


def small_clip(layout):
    joints = np.arange(9 * len(layout.names)).reshape(3, -1, 3) % 7 / 2
    return Clip(
        joints, layout, 4, confidence=np.ones(joints.shape[:2]), up="-y", pose_source={"max_fps": 4}
    )


def written(clip, path):
    write_clip(clip, path)
    return path.read_bytes()


def csv_seeds(path):
    texts = [written(small_clip(it), path) for it in (KINECT.to_layout("openni15").layout, BOX)]
    points = [name.encode() for name in TORSO]
    texts += [
        b"frame,person,landmark,x,y,z,vis\n"
        + b"".join(b"%d,a,%s,1,2,3,1\n" % (k, name) for k in (1, 2) for name in points),
        b",,"
        + b",,".join(points)
        + b",\ntime,track_id"
        + b",x,y" * 4
        + b"\n"
        + b"".join(b"0:0%d,%d" % (k // 2, k % 2) + b",1,2" * 4 + b"\n" for k in range(4)),
        b",".join(b"x%d,y%d" % (j, j) for j in range(17)) + b"\n" + b"1," * 33 + b"2\n",
    ]
    return texts + [b"Title\n" + it.replace(b",", b";").replace(b".", b",") for it in texts]


def read_with_hints(path):
    try:
        read_clip(path)
    except InputError:
        try:
            read_clip(path, fps=15)
        except InputError:
            read_clip(path, BOX, fps=15)


def npz_seeds(path):
    stored = written(small_clip(BOX), path)
    np.savez_compressed(path, joints=KINECT.joints, layout="kinect20", fps=15)
    return [stored, path.read_bytes()]


def npz_entry_seeds(path):
    seeds = []
    for archive in (zipfile.ZipFile(io.BytesIO(seed)) for seed in npz_seeds(path)):
        entries = [name.encode() + b"=" + archive.read(name) for name in archive.namelist()]
        seeds.append(SEPARATOR.join(entries))
    return seeds


def read_npz_entries(path):
    """Packs the input as entries with valid checksums, so that their parser is reached."""
    entries = [part.partition(b"=") for part in path.read_bytes().split(SEPARATOR)]
    contents = {name.decode("latin-1").replace("\0", ""): data for name, _, data in entries}
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in contents.items():
            archive.writestr(zipfile.ZipInfo(name), data)
    read_clip(path)


def json_seeds(_):
    plain = b'{"fps": 9, "label": 1, "skeletons": [[' + b"[1,2,NaN]," * 19 + b"[1,2,3]]]}"
    return [json_text(small_clip(KINECT.layout)).encode(), plain]


def coco_seeds(_):
    body = np.arange(51) % 9
    frames = [{1: body, 2: body[::-1]}, {}, {3: body}]
    results = (captures.coco_results(frames, tracked=tracked) for tracked in (False, True))
    return [json.dumps(it, separators=",:").encode() for it in results]


def npy_seeds(path):
    seeds = []
    for shape in ((2, 25, 3), (1, 132), (2, 1, 17, 2), (2, 4, 4)):
        np.save(path, np.resize(np.array([90, 20, 1, 30, 70, 1, 50, 50, 1], "i2"), shape))
        seeds.append(path.read_bytes())
    return seeds


def ntu_seeds(_):
    body = b"7 0 1 1 1 1 0 0 0 2\n25\n" + b"1 2 3 0 0 0 0 0 0 0 0 2\n" * 25
    return [b"2\n2\n" + body + b"8" + body + b"0\n"]


def bvh_seeds(path):
    captures.write_bvh(path, KINECT, "Biovision", with_positions=True)
    return [re.sub(rb"(\.\d)\d+|(?m:^\s+)", rb"\1", path.read_bytes())]


def trc_seeds(path):
    captures.write_trc(path, MARKERS, 30)
    return [path.read_bytes()]


def c3d_seeds(path):
    captures.write_c3d(path, MARKERS, 30)
    seeds = [path.read_bytes()]
    trial = [("TRIAL:ACTUAL_START_FIELD", [0, 1]), ("TRIAL:ACTUAL_END_FIELD", [1, 1])]
    for form, scale in (("Intel", 0.5), ("DEC", -1.0), ("MIPS", -1.0)):
        captures.write_c3d_bytes(path, MARKERS, 30, 65536, trial, 2, form, scale)
        seeds.append(path.read_bytes())
    return seeds


def openpose_seeds(_):
    def frame(key, *people):
        listed = ",".join(f'{{"pose_keypoints_{key}":{person}}}' for person in people)
        return f'{{"people":[{listed}]}}'.encode().replace(b" ", b"")

    one, other = list(range(45)), list(range(100))
    return [SEPARATOR.join([frame("2d", one, one[::-1]), frame("2d", one)]), frame("3d", other)]


def read_openpose(path):
    """Each part of the input is a frame's file."""
    folder = Path(f"{path}s")
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for number, text in enumerate(path.read_bytes().split(SEPARATOR)):
        (folder / f"{number}_keypoints.json").write_bytes(text)
    read_clip(folder, fps=30)


def list_seeds(_):
    return [b'Title\npath;label;subject;camera\na.mp4;"wave";01;x\nb\\c.mp4;kick;2,0;y\n']


def range_seeds(_):
    return [
        b"path;label;start (ms);end\nE:/a.mp4;wave;500;0:01,5\na.mp4;kick;0:00:02;3.5 s\nb;c\n",
        b"Observation id,Source,Time offset (s),Subject,Behavior,Behavior type,Start (s),Stop (s),"
        b"Media file name\n1,a;b,0,,wave,STATE,1,2,a\n"
        b"1,a,0,x,kick,STATE,3,4,a\n1,a,0,,p,POINT,5,5,a\n",
        b"Time offset (s)\t0\nTime\tMedia file path\tBehavior\tStatus\n1\ta\twave\tSTART\n"
        b"2\ta\tkick\tSTART\n3\ta\twave\tSTOP\n4\ta\tkick\tSTOP\n",
        b'"#file:///a.mp4 -- offset: 0, duration: 9"\n\n'
        b"t\tx\t00:00:01.000\t1.0\t00:00:02.000\t2.0\t"
        b"wave\ta.eaf\nkick\tx\t00:00:03.000\t3.0\t00:00:04.000\t4.0\t\ta.eaf\n",
        b"#file:///a.mp4 -- offset: 0\n"
        b"Begin Time - msec,End Time - msec,a,b\n1,2,wave [a1],\n3,4,,kick\n",
        b"path,label,subject,clip_start,duration,figure,split\na,wave,x,1,2,#0,train\n"
        b"a,kick,y,1,2,1,test\n",
        b"path,label,first frame,time\na,wave,x,0:01 - 0:02\n",
        b"Time,Media file,Behavior,Modifier #1,Status\n1,a,w,l,START\n2,a,w,r,START\n"
        b"3,a,w,l,STOP\n4,a,w,r,STOP\n",
        b'End - s.ms\tDauer - s.ms\tfigure 1\tDescription\n\n"#a.eaf"\n'
        b'"#file:/a.mp4 -- offset: 0"\n'
        b'3.0\t1.0\t"a" b\tc\n\n"#file:///C:/b.mp4 -- offset: 0"\n3.0\t1.0\td\n',
    ]


def text_seeds(_):
    rows = b"".join(b"%d" % number + b" 1.5" * 60 + b"\n" for number in (2, 2, 6))
    return [
        b"s01_e01\nwalk: 2 6\ncarry: NaN NaN" + SEPARATOR + rows,
        b"1 2 3 1\n" * 20,
        b"1 2 3 4 5",
    ]


def read_data_set_text(path):
    """UTKinect's labels and rows if the input has two parts; else MSR Action3D, or the splits."""
    labels, separator, rows = path.read_bytes().partition(SEPARATOR)
    if separator:
        path.write_bytes(labels)
        ranges = ut.read_ranges(path)
        path.write_bytes(rows)
        clip, _, timed = ut.read_recording(path, "1", ranges.get("s01_e01", []))
        for start, end, _ in timed:
            assert len(clip.between(start, end))
    elif len(labels) > 60:
        msr.read_skeletons(path)
    else:
        release.subject_splits(path.parent)


def landmark_seeds(_):
    os.environ["ANYVIEW_CACHE"] = os.devnull
    return [LandmarkModel().to_bytes()]


def run_landmarks(path):
    """Converts the model and runs it, in the C++ core and in onnxruntime."""
    weights._file_sha256.cache_clear()
    frame = Frame.from_rgb(np.full((64, 64, 3), 100, np.uint8))
    for os.environ["ANYVIEW_BACKBONE"] in ("core", "onnxruntime"):
        with np.errstate(all="ignore"):  # Any bytes are valid weights, NaN among them.
            BlazePose(str(path)).estimate(frame, [Region(32, 32, 64)], Runtime("cpu"))


TARGETS = {
    "csv": ("take.csv", csv_seeds, read_with_hints),
    "npz": ("take.npz", npz_seeds, read_clip),
    "npz-entries": ("take.npz", npz_entry_seeds, read_npz_entries),
    "json": ("take.json", json_seeds, read_clip),
    "npy": ("take.npy", npy_seeds, read_with_hints),
    "coco": ("take.json", coco_seeds, read_with_hints),
    "ntu": ("take.skeleton", ntu_seeds, read_clip),
    "trc": ("take.trc", trc_seeds, read_clip),
    "bvh": ("take.bvh", bvh_seeds, read_clip),
    "c3d": ("take.c3d", c3d_seeds, read_clip),
    "openpose": ("frame", openpose_seeds, read_openpose),
    "clip-list": ("clips.csv", list_seeds, datasets.clip_list),
    "ranges": ("ranges.csv", range_seeds, datasets.clip_list),
    "data-set-text": ("train_subjects.txt", text_seeds, read_data_set_text),
    "tflite": ("landmarks.tflite", landmark_seeds, run_landmarks),
}


def main():
    if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
        sys.exit(f"{__doc__}\nTargets: {', '.join(TARGETS)}")
    name, seeds, parse = TARGETS[sys.argv[1]]
    with tempfile.TemporaryDirectory() as folder:
        path, corpus = Path(folder, name), Path(folder, "corpus")
        corpus.mkdir()
        for number, seed in enumerate(seeds(path)):
            (corpus / str(number)).write_bytes(seed)

        def test_one_input(data):
            path.write_bytes(data)
            try:
                parse(path)
            except InputError as error:
                assert str(path) in str(error)

        warnings.simplefilter("error")
        atheris.Setup([sys.argv[0], str(corpus), *sys.argv[2:]], test_one_input)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
