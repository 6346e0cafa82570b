"""C3D as its makers write it, and damaged."""

import ezc3d
import numpy as np
import pytest
from numpy.testing import assert_allclose

from anyview import InputError, read_clip
from clips.files.captures import write_c3d, write_c3d_bytes
from clips.files.test_motion_capture import BODY, LIMBS, joint, markers


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a.c3d"


def assert_holds(path, given, rate=30, first=1):
    clip = read_clip(path)
    for name, expected in zip(LIMBS, given.values(), strict=True):
        assert_allclose(joint(clip, name), expected, atol=0.06, err_msg=name)
    assert_allclose(clip.times * rate, np.arange(len(clip)) + first - 1, rtol=1e-6)


def lengthened(frames):
    return {name: np.resize(points, (frames, 3)) for name, points in markers().items()}


def trial(start, end):
    bounds = {"START": start, "END": end}
    return [(f"TRIAL:ACTUAL_{key}_FIELD", divmod(it, 65536)[::-1]) for key, it in bounds.items()]


@pytest.mark.parametrize("form", ["Intel", "DEC", "MIPS"])
@pytest.mark.parametrize("scale", [-1.0, 0.1])
def test_each_processors_numbers(form, scale, path):
    given = markers()
    given["LKnee"][3] = np.nan
    write_c3d_bytes(path, given, 30, samples=4, form=form, scale=scale)
    assert_holds(path, given)
    if form != "MIPS":  # The library, which lacks that form, vouches for the test's writer.
        theirs = ezc3d.c3d(str(path))["data"]["points"][:3].transpose(1, 2, 0)
        assert_allclose(theirs[:, 4:], np.array(list(given.values()))[:, 4:], atol=0.06)


@pytest.mark.parametrize(("rate", "samples"), [(59.94, 15), (60000 / 1001, 10), (29.97, 36)])
def test_ntsc_rates_with_analog_channels(rate, samples, path):
    write_c3d_bytes(path, markers(), rate, samples=samples)
    assert_holds(path, markers(), rate)


def test_of_a_repeated_parameter_the_last_counts(path):
    write_c3d_bytes(path, markers(), 30, more=[("POINT:RATE", 50.0)])
    assert_holds(path, markers(), 50)


@pytest.mark.parametrize("first", [0, 1, 2, 101, 65_530, 70_000])
def test_the_clock_starts_at_the_first_frames_number(first, path):
    write_c3d_bytes(path, markers(), 30, first, trial(first, first + 11))
    assert_holds(path, markers(), first=max(first, 1))


@pytest.mark.parametrize(
    "stale", [trial(1, 70_000), [("POINT:FRAMES", 5)], [("POINT:FRAMES", 900)]]
)
def test_counts_that_an_editor_left_behind(stale, path):
    write_c3d_bytes(path, markers(), 30, 101, stale)
    assert_holds(path, markers(), first=101)


LONG_COUNTS = {
    "none": [],
    "wrapped": [("POINT:FRAMES", 66_001 - 65_536)],
    "a float": [("POINT:FRAMES", 66_001.0)],
    "long frames": [("POINT:LONG_FRAMES", 66_001.0)],
    "the trial's": trial(1, 66_001),
}


@pytest.mark.parametrize("count", LONG_COUNTS)
def test_counts_past_sixteen_bits(count, path):
    write_c3d_bytes(path, lengthened(66_001), 30, more=LONG_COUNTS[count], scale=0.1)
    assert_holds(path, lengthened(66_001))
    path.write_bytes(path.read_bytes()[:100_000])
    with pytest.raises(InputError, match="ends after 1,025 of its 6"):
        read_clip(path)


def test_uncounted_frames_before_rotations_are_refused(path):
    write_c3d_bytes(path, lengthened(66_001), 30, more=[("ROTATION:USED", 3)], scale=0.1)
    with pytest.raises(InputError, match="without rotations"):
        read_clip(path)


def test_markers_past_the_255th(path):
    write_c3d(path, {f"*{k}": np.ones((12, 3)) for k in range(250)} | markers(), 30)
    assert_holds(path, markers())


def test_any_changed_byte_gives_a_clip_or_an_error_that_names_the_file(path):
    write_c3d_bytes(path, markers(), 30, samples=2)
    whole, causes = path.read_bytes(), set()
    for place in [*range(24), *range(512, 680)]:
        for value in (0, 255):
            path.write_bytes(whole[:place] + bytes([value]) + whole[place + 1 :])
            try:
                read_clip(path)
            except InputError as error:
                assert str(error).startswith(str(path))
                causes.add(str(error).rpartition(": ")[2])
    assert {
        "its parameter POINT:LABELS is malformed.",
        "it has no frames where its header says.",
    } < causes


MARKER_SETS = {
    "Qualisys": (
        "{}_{}",
        {"shoulder": "SAJ", "elbow": "HLE HME", "wrist": "RSP UHE", "hip": "IAS IPS"}
        | {"knee": "FLE FME", "ankle": "FAL TAM"},
        ["TTC", "FAX", "HUM"],
    ),
    "BTS": (
        "{} {}",
        {"shoulder": "should", "elbow": "elb", "wrist": "wri", "hip": "asis"}
        | {"knee": "knee~1", "ankle": "mall"},
        ["thigh", "bar 1", "knee 2", "bar 2"],
    ),
}


@pytest.mark.parametrize("maker", MARKER_SETS)
def test_anatomical_marker_names(maker, path):
    form, around, others = MARKER_SETS[maker]
    given = {form.format(side, name): joint(BODY, "head") for side in "LR" for name in others}
    for name in LIMBS:
        labels = around[name.split("_")[1]].split()
        for place, label in enumerate(labels):
            shift = 30 * (2 * place - len(labels) + 1)
            given[form.format(name[0].upper(), label.replace("~", " "))] = (
                1000 * joint(BODY, name) + shift
            )
    write_c3d(path, given, 30)
    assert_holds(path, markers())
