"""The forms in which people and their tools write down ranges."""

import re

import pytest

from anyview import InputError, datasets
from anyview.clips.files.table import open_table
from anyview.datasets.lists import elan

RANGES = [(1.5, 4.0, "wave"), (62.25, 3725.0, "sit down")]
PLAIN = "path,label,start,end\ntake.mp4,wave,1.5,4\ntake.mp4,sit down,62.25,3725\n"
BORIS_AGGREGATED = """\
Observation id,Source,Time offset (s),Subject,Behavior,Behavior type,Start (s),Stop (s),Media file name
one,player #1:E:/lab/take.mp4,0.0,No focal subject,wave,STATE,1.500,4.000,E:/lab/take.mp4
one,player #1:E:/lab/take.mp4,0.0,No focal subject,cough,POINT,9.000,9.000,E:/lab/take.mp4
one,player #1:E:/lab/take.mp4,0.0,No focal subject,sit down,STATE,62.250,3725.000,E:/lab/take.mp4
"""  # noqa: E501
BORIS_TABULAR = """\
Observation id,Subject,Behavior,Behavior type,Time,Media file name
one,anna,wave,START,1.500,take.mp4
one,anna,cough,POINT,2.000,take.mp4
one,anna,wave,STOP,4.000,take.mp4
one,anna,sit down,START,62.250,take.mp4
one,anna,sit down,STOP,3725.000,take.mp4
"""
BORIS_TITLED = "Observation id,one\n,\nTime offset (s),0.0\n,\n" + BORIS_TABULAR.replace(
    "Behavior type,Time,Media file name", "Status,Time,Media file path"
)
ELAN = """\
moves,,00:00:01.500,1.5,00:00:04.000,4.0,00:00:02.500,2.5,wave
moves,,00:01:02.250,62.25,01:02:05.000,3725.0,01:01:02.750,3662.75,sit down
""".replace(",", "\t")
ELAN_MEDIA = '"#file:///C:/My lab/take.mp4 -- offset: 0, duration: 02:00:00.000 / 7200.000"\n\n'
ELAN_COLUMNS = """\
"Begin Time - PAL","Begin Time - msec","End Time - PAL","End Time - msec","arms","legs"
00:00:01:12,1500,00:00:04:00,4000,"wave [a1]",
00:01:02:06,62250,01:02:05:00,3725000,,"sit down [a2]"
""".replace(",", "\t")
ELAN_DURATIONS = "1.5\t2.5\twave\n62.25\t3662.75\tsit down\n"


def elan_headed(*headings, rows="1.5\t4.0\twave\n62.25\t3725.0\tsit down\n", tail=""):
    return "\t".join(headings) + "\n" + rows.replace("\n", tail + "\n")


BEGIN, END, DURATION = (f"{it} - ss.msec" for it in ("Begin Time", "End Time", "Duration"))


@pytest.fixture
def read(tmp_path):
    def read(text, name="ranges.txt"):
        (tmp_path / "take.mp4").touch()
        (tmp_path / name).write_text(text, encoding="utf-8")
        return datasets.load(tmp_path / name)

    return read


FORMS = {
    "seconds": PLAIN,
    "decimal commas": PLAIN.replace(",", ";").replace(".5", ",5").replace(".25", ",25"),
    "clock times": "path,label,start,end\ntake.mp4,wave,0:01.5,00:04\n"
    './take.mp4,sit down,"1:02,25",1:02:05\n',
    "units": "File,Action,Start time (ms),Stop [s]\ntake.mp4,wave,1500,4 s\n"
    'take.mp4,sit down,62250,"3,725.0"\n',
    "exponents": PLAIN.replace("3725", "3.725E+03"),
    "from and to": PLAIN.replace("start,end", "From,To"),
    **{
        headings: PLAIN.replace("start,end", headings)
        for headings in (
            "clip_start,clip_end",
            "time in,time out",
            "In point,Out point",
            "segmentStartSec,segmentEndSec",
            "t_start,t_stop",
            "start_timestamp,stop_timestamp",
            "start in seconds,end in seconds",
            "Début,Fin",
            "Begin Time - ss.msec,End Time - ss.msec",
            "start,end,clip_start,clip_end,first frame,duration",
        )
    },
    "a duration": "path,label,start,duration\ntake.mp4,wave,1.5,2.5\n"
    "take.mp4,sit down,62.25,3662.75",
    "BORIS aggregated": BORIS_AGGREGATED,
    "BORIS aggregated, older": BORIS_AGGREGATED.replace(" name", "").replace(",", "\t"),
    "BORIS tabular": BORIS_TABULAR,
    "BORIS tabular, older": BORIS_TITLED.replace(",", "\t"),
    "ELAN": ELAN_MEDIA + ELAN,
    "ELAN, thousands": ELAN_MEDIA + ELAN.replace("3725.0", "3 725.0"),
    "ELAN, several files": ELAN.replace("\n", "\ttake.eaf\t/lab/take.eaf\n"),
    "ELAN, a tier for each action": ELAN_MEDIA + "wave\t1.5\t4.0\t\nsit down\t62.25\t3725\t\n",
    "ELAN, a column for each tier": ELAN_MEDIA + ELAN_COLUMNS,
    "ELAN, begin and duration": ELAN_MEDIA
    + elan_headed(BEGIN, DURATION, "arms", rows=ELAN_DURATIONS),
    "ELAN, end and duration": ELAN_MEDIA
    + elan_headed(END, DURATION, "arms", rows="4.0\t2.5\twave\n3725.0\t3662.75\tsit down\n"),
    "ELAN, columns moved": ELAN_MEDIA
    + elan_headed(
        "Description",
        DURATION,
        "arms",
        BEGIN,
        rows="a\t2.5\twave\t1.5\nb\t3662.75\tsit down\t62.25\n",
    ),
    "ELAN, in German": elan_headed(
        "Anfangszeit - ss.msec",
        "Dauer - ss.msec",
        "Arme",
        "Beschreibung",
        "Datei",
        "Dateipfad",
        rows=ELAN_DURATIONS,
        tail="\tmit Schwung\ttake.eaf\tC:\\lab\\take.eaf",
    ),
    "ELAN, in Japanese": ELAN_MEDIA
    + elan_headed("開始時間 - 秒.ミリ秒", "終了時間 - 秒.ミリ秒", "腕"),
    "ELAN, in Russian": ELAN_MEDIA
    + elan_headed(
        "Начало - миллисекунды",
        "Конец - миллисекунды",
        "руки",
        rows="1500\t4000\twave\n62250\t3725000\tsit down\n",
    ),
    "ELAN, descriptions": ELAN_MEDIA + elan_headed(BEGIN, END, "arms", "Description", tail="\tbig"),
    "ELAN, some descriptions": ELAN_MEDIA + ELAN.replace("sit down", "sit down\ton a chair"),
    "ELAN, a tier named action": elan_headed(BEGIN, END, "action", "File", tail="\ttake.eaf"),
    "ELAN, tiers with dashes": ELAN_MEDIA + elan_headed(BEGIN, END, "anna - arms", "ben - arms"),
    "ELAN, no tier names": ELAN_MEDIA + ELAN.replace("moves\t\t", ""),
    "BORIS, one state under two modifiers": BORIS_AGGREGATED.replace("Source", "Modifier #1")
    + "one,left,0.0,No focal subject,wave,STATE,1.500,4.000,E:/lab/take.mp4",
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_ranges(form, read, tmp_path):
    dataset = read(FORMS[form])
    (recording,) = dataset.recordings
    assert (recording.path, recording.ranges) == (tmp_path / "take.mp4", RANGES)
    assert any("cough" in note for note in dataset.notes) == ("BORIS" in form)


def test_an_elan_export_belongs_to_the_video_of_its_name(read, tmp_path):
    dataset = read(ELAN.replace("\t\t", "\tanna\t"), "take.txt")
    assert dataset.recordings == [(tmp_path / "take.mp4", "anna", RANGES, None)]


@pytest.mark.parametrize("label", ['"stop" sign', '"stop', '12" step', "7", "2.5"])
@pytest.mark.parametrize("export", [ELAN, elan_headed(BEGIN, END, "arms")])
def test_an_elan_annotation_is_taken_as_it_was_typed(export, label, read):
    assert read(ELAN_MEDIA + export.replace("wave", label)).labels == [label, "sit down"]


@pytest.mark.parametrize(
    ("url", "path"),
    [
        ("file:///C:/My lab/take.mp4", "C:/My lab/take.mp4"),
        ("file:/C:/take.mp4", "C:/take.mp4"),
        ("file:///home/take.mp4", "/home/take.mp4"),
        ("file:/home/take.mp4", "/home/take.mp4"),
        ("file://server/lab/take.mp4", "//server/lab/take.mp4"),
        ("file:////server/lab/take.mp4", "//server/lab/take.mp4"),
    ],
)
def test_the_address_of_an_elan_video_becomes_its_path(url, path, tmp_path):
    (tmp_path / "export.txt").write_text(f'"#{url} -- offset: 0"\n\n{ELAN}')
    with open_table(tmp_path / "export.txt", elan.is_header, "times") as table:
        assert {row.path for row in elan.read_rows(table)} == {path}


@pytest.mark.parametrize("named_in", ["columns", "comments", "nothing"])
@pytest.mark.parametrize("has_header", [False, True])
def test_each_elan_document_has_its_own_video(named_in, has_header, read, tmp_path):
    text = f"{BEGIN}\t{END}\tarms\tFile\n\n" * has_header
    documents = [("monday", ["a.wav", "a.mp4", "side.mp4"]), ("empty", ["c.mp4"]), ("x", ["b.mp4"])]
    # It has no media, and so goes by its name.
    for name, media in documents + [("take", [])] * (named_in != "nothing"):
        text += f'"#{name}.eaf"\n' * (named_in == "comments")
        text += "".join(f'"#file:///{tmp_path}/{it} -- offset: 0"\n' for it in media)
        row = "arms\t\t" * (not has_header) + "1.0\t2.5\twave"
        text += (row + f"\t{name}.eaf" * (named_in == "columns") + "\n") * (name != "empty") + "\n"
    expected = ["a.mp4", "b.mp4", "take.mp4"][: 2 + (named_in != "nothing")]
    assert [it.path.name for it in read(text)] == expected


def test_boris_states_may_overlap_if_their_modifiers_differ(read):
    events = ["left,START,1", "right,START,2", "left,STOP,3", "right,STOP,5"]
    header = "Media file name,Behavior,Modifier #1,Behavior type,Time\n"
    dataset = read(header + "".join(f"take.mp4,wave,{event}\n" for event in events))
    assert dataset.recordings[0].ranges == [(1, 3, "wave"), (2, 5, "wave")]


BORIS_TWO = BORIS_TABULAR.splitlines(keepends=True)[0] + "".join(
    f"one,{event},take.mp4\n"
    for event in ["anna,wave,START,1", "ben,wave,START,2", "anna,wave,STOP,3", "ben,wave,STOP,4"]
)
PLAIN_TWO = (
    "path,label,subject,start,end,figure\ntake.mp4,wave,anna,1,3,1\ntake.mp4,wave,ben,2,4,#0"
)


@pytest.mark.parametrize(
    "text",
    [
        PLAIN_TWO,
        BORIS_TWO.replace("anna", "anna figure 1").replace("ben", "ben (Figure 0)"),
        ELAN_MEDIA + "a figure 1\tanna\t1.0\t3.0\twave\nb\tben_figure_0\t2.0\t4.0\twave\n",
    ],
    ids=["typed", "BORIS", "ELAN"],
)
def test_two_people_may_act_at_once_if_their_figures_are_named(text, read):
    found = [(it.subject, it.clip.person, it.clip.start, it.clip.end) for it in read(text)]
    assert found == [("anna", 1, 1, 3), ("ben", 0, 2, 4)]


def test_elan_columns_may_be_named_for_figures(read):
    text = elan_headed(BEGIN, END, "figure 1", "figure 0", rows="1.0\t3.0\twave\tbow\n")
    assert [(it.label, it.clip.person) for it in read(ELAN_MEDIA + text)] == [
        ("wave", 1),
        ("bow", 0),
    ]


def test_people_who_take_turns_need_no_figures(read):
    assert read(BORIS_TWO.replace("START,2", "START,2.7")).subjects == ["anna", "ben"]


@pytest.mark.parametrize(
    "columns",
    [
        {"first frame": "30", "last frame": "90"},
        {"frameIn": "30", "frameOut": "90"},
        {"STARTFRAME": "30", "ENDFRAME": "90"},
        {"fall_start": "1.5", "fall_end": "4"},
        {"start (min)": "1", "end (min)": "2"},
        {"end": "4"},
        {"time in": "1.5", "length": "2"},
        {"offset": "1.5", "duration": "2.5"},
        {"time": "0:01 - 0:04"},
        {"von": "0:01", "bis": "0:04"},
        {"clip_start": "1", "clip_end": "9", "action_start": "2", "action_end": "3"},
    ],
    ids=lambda columns: ",".join(columns),
)
def test_a_range_that_cannot_be_read_is_not_passed_over(columns, read):
    text = f"path,label,{','.join(columns)}\ntake.mp4,wave,{','.join(columns.values())}\n"
    with pytest.raises(InputError, match=f"line 1: .*{re.escape(next(iter(columns)))}.* a range"):
        read(text)


def test_other_columns_are_no_range(read, tmp_path):
    text = "path,label,from,first name,weight in kg,gender,start pose,duration,frames,date\n"
    text += "take.mp4,wave,web,Anna,60,2,standing,0:04,120,2024-01-02\n"
    assert read(text).clips == [tmp_path / "take.mp4"]


def test_a_row_without_times_is_the_whole_file(read, tmp_path):
    dataset = read(PLAIN + "other.mp4,wave,,\n")
    assert dataset.clips[2] == tmp_path / "other.mp4"
    assert (dataset.grouping, len(set(dataset.groups))) == ("recordings", 2)


REFUSED = {
    r"line 4: .*take.mp4 \(9 to 7 s\) must end after": PLAIN + "take.mp4,wave,9,7",
    "line 4: a time is missing": PLAIN + "take.mp4,wave,9,",
    "line 4: '1:75' is not a time": PLAIN + "take.mp4,wave,9,1:75",
    "line 4: '-1' is not a time": PLAIN + "take.mp4,wave,-1,1",
    "line 4: 'nan' is not a time": PLAIN + "take.mp4,wave,1,nan",
    "line 4: .* is already on line 2": PLAIN + "./take.mp4,kick,0:01.5,4",
    "line 5: .* may be /b/take.mp4 or /a/take.mp4": PLAIN + "/a/take.mp4,a,7,8\n/b/take.mp4,a,8,9",
    "line 1: 'start_frame' looks like": PLAIN.replace("start,end", "start_frame,end_frame"),
    "line 1: 'start' looks like": PLAIN.replace("end", "length"),
    "line 7: this START of 'wave' has no STOP": BORIS_TABULAR + "one,anna,wave,START,9,take.mp4",
    "line 7: expected a START of 'wave'": BORIS_TABULAR + "one,anna,wave,STOP,9,take.mp4",
    "line 7: .* several videos": BORIS_TABULAR + "one,anna,wave,START,9,next.mp4",
    "line 2: .* several videos": BORIS_AGGREGATED.replace("#1:", "#1:E:/lab/first.mp4;"),
    "line 2: the video has a time offset of 2.5": BORIS_AGGREGATED.replace(",0.0,", ",2.5,"),
    "line 3: the video has a time offset": BORIS_TITLED.replace(",0.0", ",-3"),
    "line 1: the video has a time offset": ELAN_MEDIA.replace(": 0,", ": 40,") + ELAN,
    "line 3: the label is missing": ELAN_MEDIA + ELAN.replace("wave", ""),
    "names no video": ELAN,
    "line 3: export both": ELAN_MEDIA + ELAN_COLUMNS.replace("msec", "NTSC"),
    "line 4: export both": ELAN_MEDIA + "arms\t1.5\t2.5\twave\narms\t6.0\t2.0\twave\n",
    "line 4: export both the": ELAN_MEDIA + "arms\t0.5\t2.5\twave\narms\t2.0\t3.0\twave\n",
    "line 3: 'ben' acts at the same time as 'anna' on line 2.*'figure'": BORIS_TWO,
    "line 3: 'ben' acts at": PLAIN_TWO.replace("#0", ""),
    "line 3: 'ben' acts": PLAIN_TWO.replace("#0", "1"),
    "line 3: 'left' is no figure": PLAIN_TWO.replace("#0", "left"),
    "line 4: .* has labels in two columns": ELAN_MEDIA
    + elan_headed(BEGIN, END, "a", "b", tail="\tx"),
    "no header row": PLAIN.split("\n", 1)[1].replace(",4", ",4.5"),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_doubtful_range_gets_a_message_with_its_line(cause, read):
    with pytest.raises(InputError, match=f"ranges.txt.*{cause}"):
        read(REFUSED[cause])
