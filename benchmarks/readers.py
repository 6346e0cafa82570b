"""How the time and memory of reading grow with a skeleton file, and with a list of ranges.

python benchmarks/readers.py

The tests' helpers write the files, so it needs the test extra.
"""

import json
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np

import anyview
from anyview import datasets, mannequin
from racing import cost, header, row

sys.path.append(str(Path(__file__).parents[1] / "tests" / "python"))
from clips.files import captures

SIZES = (1000, 10_000, 100_000)
TAKE = mannequin.perform("kick", fps=30)


def recording(frames, layout="kinect20"):
    joints = TAKE.clip(layout).joints
    return anyview.Clip(np.resize(joints, (frames, *joints.shape[1:])), layout, 30)


def markers(frames):
    clip = recording(frames)
    return dict(zip(clip.layout.names, 1000 * clip.joints.swapaxes(0, 1), strict=True))


def write_own(path, frames):
    anyview.write_clip(recording(frames), path)


def write_scene(path, frames):
    anyview.write_clip(anyview.Scene([recording(frames)] * 2), path)


def write_json(path, frames):
    path.write_text(json.dumps({"skeletons": recording(frames).joints.round(4).tolist()}))


def write_bvh(path, frames):
    """The library that writes it is slow, so a short take's rows are repeated."""
    captures.write_bvh(path, recording(10))
    head, motion = path.read_text().split("Frames: 10")
    _, step, *rows = motion.splitlines()
    path.write_text("\n".join([f"{head}Frames: {frames}", step, *rows * (frames // 10)]))


def write_trc(path, frames):
    names, paths = zip(*markers(frames).items(), strict=True)
    captures.write_trc(path, markers(10), 30)
    head = path.read_text().splitlines()[:5]
    head[2] = head[2].replace("\t10", f"\t{frames}")
    rows = np.column_stack([np.arange(frames) + 1, np.arange(frames) / 30, *paths])
    np.savetxt(
        path,
        rows,
        ["%d", *["%.4f"] * (1 + 3 * len(names))],
        "\t",
        header="\n".join(head),
        comments="",
    )


def keypoints(frames):
    pixels = recording(frames, "coco17").joints[:, [0, *range(17)], :2] * (300, -300) + 640
    return np.insert(pixels, 2, 0.8, axis=2).round(2)


def write_openpose(path, frames):
    captures.write_openpose(path, [[person] for person in keypoints(frames)])


def write_coco(path, frames):
    results = captures.coco_results([{0: person} for person in keypoints(frames)])
    path.write_text(json.dumps(results))


SKELETONS = {
    "NPZ": ("a.npz", write_own),
    "NPZ of two people": ("b.npz", write_scene),
    "NPY": ("a.npy", lambda path, frames: np.save(path, keypoints(frames))),
    "CSV": ("a.csv", write_own),
    "JSON": ("a.json", write_json),
    "COCO's results": ("b.json", write_coco),
    "BVH": ("a.bvh", write_bvh),
    "C3D": ("a.c3d", lambda path, frames: captures.write_c3d(path, markers(frames), 30)),
    "TRC": ("a.trc", write_trc),
    "OpenPose's folder": ("a", write_openpose),
}
LISTS = {
    "CSV": ("path,label,start,end\n", "take.mp4,wave,{0:.1f},{1:.1f}\n"),
    "BORIS": (
        "Behavior,Behavior type,Time,Media file name\n",
        "wave,START,{0:.1f},take.mp4\nwave,STOP,{1:.1f},take.mp4\n",
    ),
    "ELAN": ("", "moves\t\t{0:.1f}\t{1:.1f}\twave\n"),
}


def read_skeletons(path, frames):
    assert len(anyview.read_clip(path, fps=30)) == frames


def read_list(path, ranges):
    assert len(datasets.load(path)) == ranges


def skeleton_cost(name, write, frames):
    with tempfile.TemporaryDirectory() as folder:
        write(path := Path(folder, name), frames)
        return cost(partial(read_skeletons, path, frames))


def list_cost(head, line, ranges):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "take.mp4").touch()
        lines = (line.format(2 * k, 2 * k + 1) for k in range(ranges))
        (path := Path(folder, "take.txt")).write_text(head + "".join(lines))
        return cost(partial(read_list, path, ranges))


if __name__ == "__main__":
    header("`read_clip`: time and added memory", *(f"{size:,} frames" for size in SIZES))
    for kind, file in SKELETONS.items():
        row(kind, *(skeleton_cost(*file, size) for size in SIZES))
    header("`datasets.load`: time and added memory", *(f"{size:,} ranges" for size in SIZES))
    for kind, text in LISTS.items():
        row(kind, *(list_cost(*text, size) for size in SIZES))
