import csv
import io

import numpy as np
import pytest

from anyview import Clip, InputError, mannequin, read_clip, write_clip
from anyview.clips.files import csv_clip
from anyview.clips.files.table import write_table
from anyview.layouts import BODIES, Layout
from anyview.layouts.layout import TORSO

CLIP = mannequin.perform("wave").clip("openni15")[:5]


@pytest.fixture
def text(tmp_path):
    write_clip(CLIP, tmp_path / "clean.csv")
    return (tmp_path / "clean.csv").read_text()


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "take.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_clip(path, **options)

    return read


def edit_rows(text, edit):
    out = io.StringIO()
    csv.writer(out).writerows(edit(list(csv.reader(text.splitlines()))))
    return out.getvalue()


def set_cell(text, row, column, value):
    def edit(rows):
        rows[row][column] = value
        return rows

    return edit_rows(text, edit)


def set_times(text, heading, times):
    column = [heading, *times]
    return edit_rows(text, lambda rows: [[t, *r[1:]] for t, r in zip(column, rows, strict=True)])


def rename(text, change):
    return edit_rows(text, lambda rows: [list(map(change, rows[0])), *rows[1:]])


SAME = {
    "byte order mark": lambda text: "\ufeff" + text,
    "windows lines": lambda text: text.replace("\n", "\r\n"),
    "old mac lines": lambda text: text.replace("\n", "\r"),
    "semicolons": lambda text: text.replace(",", ";"),
    "semicolons and decimal commas": lambda text: text.replace(",", ";").replace(".", ","),
    "quoted decimal commas": lambda text: edit_rows(
        text, lambda rows: [[cell.replace(".", ",") for cell in row] for row in rows]
    ),
    "tabs": lambda text: text.replace(",", "\t"),
    "spaces": lambda text: text.replace(",", ", "),
    "upper case": str.upper,
    "title case": lambda text: rename(text, lambda name: name.replace("_", " ").title()),
    "camel case": lambda text: rename(text, lambda name: name.title().replace("_", "")),
    "units": lambda text: rename(
        text, lambda name: name + {"time": " (s)", "up_axis": ""}.get(name, " [m]")
    ),
    "title rows": lambda text: 'Take 3, "left" hand\n\nsep=,\n' + text,
    "blank rows": lambda text: text.replace("\n", "\n\n,,,\n"),
    "repeated header": lambda text: edit_rows(text, lambda rows: rows[:3] + rows[:1] + rows[3:]),
    "reordered columns": lambda text: edit_rows(text, lambda rows: [row[::-1] for row in rows]),
    "other columns": lambda text: edit_rows(
        text, lambda rows: [["index", *row, "a, note", ""] for row in rows]
    ),
    "typographic minus": lambda text: text.replace(",-", ",\N{MINUS SIGN}"),
    "units row": lambda text: text.replace("\n", "\ns" + ",(m)" * 45 + ",\n", 1),
    "row of dashes": lambda text: text.replace("\n", "\n-" + ",-" * 46 + "\n", 1),
    "milliseconds": lambda text: set_times(text, "Time (ms)", CLIP.times * 1000),
}


@pytest.mark.parametrize("form", SAME)
def test_a_file_as_spreadsheets_save_it_gives_the_same_clip(form, text, read):
    clip = read(SAME[form](text))
    assert (clip.layout, clip.up) == ("openni15", "y")
    np.testing.assert_array_equal(clip.joints, CLIP.joints)
    np.testing.assert_allclose(clip.times, CLIP.times, rtol=1e-12)


@pytest.mark.parametrize("cell", ["", " ", "NaN", "NA", "#N/A", "-"])
def test_an_empty_cell_is_a_missing_joint(cell, text, read):
    joints = read(set_cell(text, 2, 4, cell)).joints
    assert np.isnan(joints[1, 1, 0])
    np.testing.assert_array_equal(np.delete(joints, 1, 1), np.delete(CLIP.joints, 1, 1))


@pytest.mark.parametrize(
    ("mark", "cell"), [(".", "1,234.5"), (",", "1.234,5"), (",", "1\xa0234,5"), (".", "1'234.5")]
)
def test_thousands_separators_with_one_meaning(mark, cell, text, read):
    marked = edit_rows(text, lambda rows: [[it.replace(".", mark) for it in row] for row in rows])
    assert read(set_cell(marked, 2, 1, cell)).joints[1, 0, 0] == 1234.5


REFUSED = {
    "is empty": lambda text: "",
    "no header row": lambda text: text.split("\n", 1)[1],
    "header but no rows": lambda text: text.split("\n")[0],
    "not UTF-8": lambda text: text.encode("utf-16"),
    "line 3: 'tall' under 'head_y'": lambda text: set_cell(text, 2, 2, "tall"),
    "line 4: the cell under 'time' is empty": lambda text: set_cell(text, 3, 0, ""),
    "both points .* and commas": lambda text: set_cell(text, 2, 2, "1,234"),
    "line 6: the row has 4. cells": lambda text: text[:-40],
    "line 2: the row has 9. cells": lambda text: text.replace(".", ","),
    "not valid CSV": lambda text: text + '"open',
    "lacks the columns head_z": lambda text: text.replace("head_z", "remark"),
    "two columns for 'Head X'": lambda text: text.replace("head_y", "Head X"),
    "needs left_shoulder.*found: .*head.*not known: left_wing": lambda text: text.replace(
        "shoulder", "wing"
    ),
    "no column named 'time'": lambda text: text.replace("time", "frame"),
    r"900 apart.*time \(ms\)": lambda text: set_times(text, "time", range(0, 4500, 900)),
    "frame numbers": lambda text: set_times(text, "time", range(5)),
    "rounded": lambda text: set_times(text, "time", ["1.7E+09"] * 5),
    "order": lambda text: set_times(text, "time", [0, 0.1, 0.3, 0.2, 0.4]),
    "line 2: the up axis is 'north'": lambda text: set_cell(text, 1, -1, "north"),
    "line 4: the up axis is 'z', but must be y": lambda text: set_cell(text, 3, -1, "z"),
    "infinit": lambda text: set_cell(text, 2, 2, "inf"),
    "decimals or thousands": lambda text: edit_rows(
        text, lambda rows: [rows[0], ["0", *["1,250"] * 45, "y"]]
    ),
    "a line of 1,048,576 characters": lambda text: "x" * 2**20,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_doubtful_file_gets_a_message_with_its_name_and_the_cause(cause, text, read):
    with pytest.raises(InputError, match=f"take.csv.*{cause}"):
        read(REFUSED[cause](text))


def test_fps_stands_in_only_for_missing_times(text, read):
    assert read(text.replace("time", "frame"), fps=50).times[1] == 0.02
    assert read(text, fps=50).times[1] == CLIP.times[1]


def test_too_many_rows_are_refused(text, read, monkeypatch):
    monkeypatch.setattr(csv_clip, "MAX_FRAMES", 4)
    with pytest.raises(InputError, match="more than 4 rows"):
        read(text)


@pytest.mark.parametrize("layout", BODIES)
def test_the_columns_tell_the_layout(layout, tmp_path):
    write_clip(mannequin.perform("bow").clip(layout)[:2], tmp_path / "take.csv")
    assert read_clip(tmp_path / "take.csv").layout == layout


def test_a_layout_that_lost_a_joint_is_not_taken_for_a_smaller_one(tmp_path, read):
    write_clip(mannequin.perform("bow").clip("kinect25")[:2], tmp_path / "whole.csv")
    whole = (tmp_path / "whole.csv").read_text()
    clip = read(edit_rows(whole, lambda rows: [row[:67] + row[70:] for row in rows]))
    assert clip.layout == "kinect25"
    assert np.flatnonzero(np.isnan(clip.joints).any(axis=(0, 2))).tolist() == [22]


def test_times_far_apart_survive_our_own_file(tmp_path):
    write_clip(Clip(CLIP.joints, CLIP.layout, fps=0.1), tmp_path / "slow.csv")
    assert read_clip(tmp_path / "slow.csv").times[1] == 10


def test_own_joint_names_stay_text_and_are_read_back(tmp_path):
    layout = Layout("own", [*TORSO, "=cmd()"], dict.fromkeys(TORSO, "hip_centre"))
    write_clip(Clip(CLIP.joints[:, :5], layout, fps=15), tmp_path / "own.csv")
    assert "'=cmd()_x" in (tmp_path / "own.csv").read_text()
    clip = read_clip(tmp_path / "own.csv", layout)
    np.testing.assert_array_equal(clip.joints, CLIP.joints[:, :5])


def test_formulas_are_written_as_text_and_numbers_as_numbers():
    out = io.StringIO()
    write_table(out, [["=1+1", "+x", "-x", "@x", " =x", "\t=x", "a;=1", "wave", -1.5]])
    (cells,) = csv.reader([out.getvalue()])
    assert cells == ["'=1+1", "'+x", "'-x", "'@x", "' =x", "'\t=x", "a;=1", "wave", "-1.5"]
    assert '"a;=1"' in out.getvalue()
