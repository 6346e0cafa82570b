"""Tables as other tools write them. Each holds the same wave."""

import csv
from datetime import datetime, timedelta

import numpy as np
import pytest
from numpy.testing import assert_allclose

from anyview import InputError, mannequin, read_clip, write_clip
from anyview.layouts.layout import both_sides

WAVE = mannequin.perform("wave", fps=30)
LIMBS = both_sides("shoulder", "elbow", "wrist", "hip", "knee", "ankle")
COUNT = np.arange(len(WAVE.clip()))


def camel(name):
    return name.title().replace("_", "")


def side_last(name):
    side, _, rest = name.partition("_")
    return f"{rest}_{side}" if side in ("left", "right") else name


def kinect(name):
    spine = {"hip_centre": "SpineBase", "spine": "SpineMid", "shoulder_centre": "SpineShoulder"}
    return spine.get(name) or camel(side_last(name))


def columns(clip, heading=lambda name, axis: f"{name}_{axis}", only=None):
    return {
        heading(name, axis): clip.joints[:, j, a]
        for j, name in enumerate(clip.layout.names)
        for a, axis in enumerate("xyz"[: clip.joints.shape[2]])
        if only is None or name in only
    }


def pixels(clip):
    return (clip.joints[..., :2] * (300, -300) + (640, 600)).astype(np.float32)


@pytest.fixture
def read(tmp_path):
    def read(table, above=(), **options):
        rows = [table, *zip(*table.values(), strict=True)] if isinstance(table, dict) else table
        with (tmp_path / "take.csv").open("w", newline="") as file:
            csv.writer(file).writerows([*above, *rows])
        return read_clip(tmp_path / "take.csv", **options)

    return read


def assert_is_the_wave(clip, layout):
    assert clip.layout == layout
    assert_allclose(clip.joints, WAVE.clip(layout).joints, atol=1e-6)
    assert_allclose(clip.times - clip.times[0], COUNT / 30, atol=1e-3)


NAMES = {
    "MediaPipe": ("blazepose33", lambda n, a: f"{side_last(n) if 'mouth' in n else n}_{a}"),
    "MediaPipe's enum": ("blazepose33", lambda n, a: f"PoseLandmark.{n.upper()}.{a}"),
    "axis first": ("blazepose33", lambda n, a: f"{a}_{n}"),
    "Kinect 2": ("kinect25", lambda n, a: f"{kinect(n)}_{a.upper()}"),
    "Kinect 2's positions": ("kinect25", lambda n, a: f"JointType_{kinect(n)}.Position.{a}"),
    "Kinect 1": ("kinect20", lambda n, a: camel(side_last(n)).replace("tre", "ter") + a.upper()),
    "side as a first letter": (
        "coco17",
        lambda n, a: f"{camel(n).replace('Left', 'L').replace('Right', 'R')}_{a}",
    ),
    "side as a last letter": (
        "coco17",
        lambda n, a: f"{side_last(n).replace('_left', '.L').replace('_right', '.R')} {a}",
    ),
}


@pytest.mark.parametrize("tool", NAMES)
def test_names(tool, read):
    layout, heading = NAMES[tool]
    assert_is_the_wave(read({"time": COUNT / 30} | columns(WAVE.clip(layout), heading)), layout)


@pytest.mark.parametrize("form", ["{a}{n}", "{a}_{n}", "landmark_{n}_{a}", "{n}_{a}"])
@pytest.mark.parametrize("first", [0, 1])
def test_mediapipes_landmarks_by_number(form, first, read):
    clip = WAVE.clip("blazepose33")
    table = columns(clip, lambda n, a: form.format(n=clip.layout.names.index(n) + first, a=a))
    assert_is_the_wave(read(table, fps=30), "blazepose33")


def test_numbers_that_fit_several_layouts_need_the_layout(read):
    clip = WAVE.clip("h36m17")
    table = columns(clip, lambda n, a: f"{a}{clip.layout.names.index(n)}")
    with pytest.raises(InputError, match="give the layout"):
        read(table, fps=30)
    assert_is_the_wave(read(table, fps=30, layout="h36m17"), "h36m17")


def test_extra_points_and_columns_are_ignored(read):
    clip = WAVE.clip("blazepose33")
    speeds = columns(WAVE.clip("blazepose33", heading=90), lambda n, a: f"velocity_{n}_{a}")
    extra = {f"{n}_{a}": COUNT for n in ("com", "face_0000", "left_hand_wrist") for a in "xyz"}
    table = speeds | {"cameras": ["{'a': 0, 'b': 1}"] * len(clip)} | extra | columns(clip)
    assert_is_the_wave(read(table, fps=30), "blazepose33")


def test_joints_that_a_file_lacks_are_missing_and_its_confidence_is_kept(read):
    given = [name for name in LIMBS if "ankle" not in name] + ["nose"]
    table = columns(WAVE.clip("coco17"), only=given) | {f"{n}_v": COUNT * 0 + 0.5 for n in given}
    clip = read(table, fps=30)
    seen = np.isfinite(clip.joints).all(axis=(0, 2))
    assert set(np.array(clip.layout.names)[seen]) == set(given)
    assert (clip.confidence == 0.5 * seen).all()


@pytest.mark.parametrize(("highest", "lower"), [(2, 1), (100, 50), (1.04, 0.5)])
def test_confidence_on_other_scales(highest, lower, read):
    clip = WAVE.clip("coco17")
    scores = {f"{name}_conf": np.where(COUNT, highest, lower) for name in clip.layout.names}
    assert read(columns(clip) | scores, fps=30).confidence[:2, 0].tolist() == [0.5, 1]


def test_names_on_a_row_above_the_axes(read):
    clip = WAVE.clip("coco17")
    names = ["", *(cell for name in clip.layout.names for cell in (f"Ann:{name}", "", ""))]
    values = np.column_stack([COUNT + 1, clip.joints.reshape(len(clip), -1)])
    rows = [["Frame", *"XYZ" * 17], ["", *["mm"] * 51], *values]
    assert_is_the_wave(read(rows, [["Trajectories"], names], fps=30), "coco17")


def long_rows(clip, label, person=()):
    return [
        [frame, *person, label(j, name), *clip.joints[frame, j]]
        for frame in COUNT
        for j, name in enumerate(clip.layout.names)
    ]


@pytest.mark.parametrize("label", [lambda j, name: name.upper(), lambda j, name: j])
def test_a_row_for_each_joint(label, read):
    rows = [[row[0], "", *row[1:]] for row in long_rows(WAVE.clip("blazepose33"), label)]
    header = ["frame", "timestamp", "landmark", *"xyz"]
    assert_is_the_wave(read([header, *rows], fps=30), "blazepose33")
    with pytest.raises(InputError, match="comes twice in a frame"):
        read([header, *rows, *rows], fps=30)


def test_of_several_people_the_one_who_moves_is_read(read):
    clip = WAVE.clip("coco17")
    still = mannequin.perform("background", fps=30, pace=0.5).clip("coco17")
    rows = long_rows(still, lambda j, n: n, ["a"]) + long_rows(clip, lambda j, n: n, ["b"])
    assert_is_the_wave(read([["frame", "person", "joint", *"xyz"], *rows], fps=30), "coco17")
    people = enumerate([still, clip])
    rows = sorted([k, who, *it.joints[k].ravel()] for who, it in people for k in COUNT)
    assert_is_the_wave(read([["frame", "track_id", *columns(clip)], *rows], fps=30), "coco17")


CLOCKS = {
    "milliseconds": ("time", np.round(COUNT * 1e3 / 30)),
    "milliseconds since 1970": ("TimeSpan", 1.7e12 + COUNT * 1e3 / 30),
    "microseconds": ("timestamp", 5e9 + COUNT * 1e6 / 30),
    "ticks": ("RelativeTime", 6.38e17 + COUNT * 1e7 / 30),
    "nanoseconds since 1970": ("timestamp", [17 * 10**17 + int(k * 1e9 / 30) for k in COUNT]),
    "named nanoseconds": ("timestamp_ns", COUNT * 1e9 / 30),
    "time of day": ("time", [str(timedelta(seconds=7200 + k / 30)) for k in COUNT]),
    "dates": ("timestamp", [datetime(2024, 1, 2) + timedelta(seconds=k / 30) for k in COUNT]),
}


@pytest.mark.parametrize("clock", CLOCKS)
def test_clocks(clock, read):
    assert_is_the_wave(read(dict([CLOCKS[clock]]) | columns(WAVE.clip())), "kinect20")


@pytest.mark.parametrize("heading", ["frame_index", "Frame#", "time"])
def test_frame_numbers_keep_their_gaps_and_need_a_rate(heading, read):
    numbers = COUNT + 1 + 5 * (COUNT > 9)
    with pytest.raises(InputError, match="fps"):
        read({heading: numbers} | columns(WAVE.clip()))
    assert_allclose(read({heading: numbers} | columns(WAVE.clip()), fps=25).times * 25, numbers - 1)


@pytest.mark.parametrize(
    ("step", "fps", "seconds"),
    [
        (5, 30, 5 / 30),
        (8, 60, 8 / 60),
        (5, 200, 0.005),
        (40, 25, 0.04),
        (40, 15, 0.04),
        (100 / 3, 60, 1 / 30),
    ],
)
def test_whole_times_count_frames_or_milliseconds_as_the_rate_shows(step, fps, seconds, read):
    clip = read({"t": np.round(COUNT * step)} | columns(WAVE.clip()), fps=fps)
    assert_allclose(clip.times, COUNT * seconds, atol=5e-4)


def test_whole_times_that_may_be_either_need_a_heading(read):
    with pytest.raises(InputError, match=r"'frame' or 'time \(ms\)'"):
        read({"t": COUNT * 10} | columns(WAVE.clip()), fps=30)
    assert read({"frame": COUNT * 10} | columns(WAVE.clip()), fps=30).times[3] == 1
    assert read({"time (ms)": COUNT * 10} | columns(WAVE.clip()), fps=30).times[3] == 0.03


def test_keypoints_without_depth_are_read_and_written(read, tmp_path):
    clip = WAVE.clip("coco17")
    table = {
        f"{axis}{j}": pixels(clip)[:, j, a] for j in range(17) for a, axis in enumerate("xy")
    } | {f"conf{j}": COUNT * 0 + 0.75 for j in range(17)}
    flat = read(table, fps=30)
    for name in ("again.csv", "again.npz"):
        write_clip(flat, tmp_path / name)
        again = read_clip(tmp_path / name)
        assert (again.layout, again.up, again.confidence.mean()) == ("coco17", "-y", 0.75)
        assert_allclose(again.joints, pixels(clip))


def test_an_npz_of_yolos_keypoints_needs_no_layout(tmp_path):
    points = pixels(WAVE.clip("coco17"))
    np.savez(tmp_path / "a.npz", joints=np.insert(points, 2, 0.75, axis=2), times=COUNT * 1e3 / 30)
    clip = read_clip(tmp_path / "a.npz")
    assert (clip.layout, clip.confidence.mean()) == ("coco17", 0.75)
    assert_allclose(clip.joints, points)
    assert_allclose(clip.times, COUNT / 30)
