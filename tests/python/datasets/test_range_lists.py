"""The forms in which people and their tools write down ranges."""

import pytest

from anyview import InputError, datasets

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
    "BORIS aggregated": BORIS_AGGREGATED,
    "BORIS aggregated, older": BORIS_AGGREGATED.replace(" name", "").replace(",", "\t"),
    "BORIS tabular": BORIS_TABULAR,
    "BORIS tabular, older": BORIS_TITLED.replace(",", "\t"),
    "ELAN": ELAN_MEDIA + ELAN,
    "ELAN, thousands": ELAN_MEDIA + ELAN.replace("3725.0", "3 725.0"),
    "ELAN, several files": ELAN.replace("\n", "\ttake.eaf\t/lab/take.eaf\n"),
    "ELAN, a tier for each action": ELAN_MEDIA + "wave\t1.5\t4.0\t\nsit down\t62.25\t3725\t\n",
    "ELAN, a column for each tier": ELAN_MEDIA + ELAN_COLUMNS,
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


def test_boris_events_of_two_people_may_overlap(read):
    events = ["anna,wave,START,1", "ben,wave,START,2", "anna,wave,STOP,3", "ben,wave,STOP,4"]
    dataset = read(BORIS_TABULAR + "".join(f"one,{event},take.mp4\n" for event in events))
    assert [(it.subject, it.clip.start, it.clip.end) for it in dataset][2:] == [
        ("anna", 1, 3),
        ("ben", 2, 4),
    ]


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
    "no header row": PLAIN.split("\n", 1)[1].replace(",4", ",4.5"),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_doubtful_range_gets_a_message_with_its_line(cause, read):
    with pytest.raises(InputError, match=f"ranges.txt.*{cause}"):
        read(REFUSED[cause])
