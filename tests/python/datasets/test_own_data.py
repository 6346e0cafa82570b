import unicodedata

import pytest

from anyview import InputError, datasets


def make(root, *names):
    for name in names:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).touch()
    return root


def listing(dataset, root):
    return [(sample.clip.relative_to(root).as_posix(), sample.label) for sample in dataset]


def test_a_folder_as_people_keep_it(tmp_path):
    decomposed = unicodedata.normalize("NFD", "détente")
    clips = [
        ("Background/idle.npz", "background"),
        (f"{decomposed}/clip one.MOV", "détente"),
        ("挥手 [left]/day 1/morning/1.mp4", "挥手 [left]"),
        ("挥手 [left]/frames", "挥手 [left]"),
    ]
    litter = [".DS_Store", "__MACOSX/x/1.mp4", ".git/1.mp4", "Background/._idle.npz"]
    litter += ["Background/Thumbs.db", "Background/@eaDir/1.mp4", "Background/~$idle.csv"]
    frames = ["挥手 [left]/frames/9.png", "挥手 [left]/frames/10.png"]
    strays = ["loose.mp4", "Background/notes.txt"]
    dataset = datasets.load(make(tmp_path, *dict(clips[:3]), *litter, *frames, *strays))
    assert listing(dataset, tmp_path) == clips
    assert list(dataset.ignored) == [tmp_path / name for name in strays]
    assert dataset.subjects is dataset.cameras is dataset.groups is None


def test_skeletons_saved_beside_their_video_are_not_a_second_clip(tmp_path):
    make(tmp_path, "a/1.mp4", "a/1.mov", "a/1.npz", "b/1.csv", "b/1.npz", "b/1.2.npz")
    names = [name for name, _ in listing(datasets.folder(tmp_path), tmp_path)]
    assert names == ["a/1.mov", "a/1.mp4", "b/1.2.npz", "b/1.npz"]


def test_linked_folders_are_followed_but_not_in_circles(tmp_path):
    root = make(tmp_path / "moves", "a/1.mp4", "b/1.mp4", "../more/2.mp4")
    (root / "a" / "more").symlink_to(tmp_path / "more")
    (root / "a" / "up").symlink_to(root)
    (root / "b" / "self").symlink_to(root / "b")
    assert list(dict(listing(datasets.folder(root), root))) == [
        "a/1.mp4",
        "a/more/2.mp4",
        "b/1.mp4",
    ]


def test_own_folders_name_the_labels_even_of_published_files(tmp_path):
    make(tmp_path, "mine/S001C001P001R001A001.skeleton", "yours/S001C001P001R001A002.skeleton")
    assert datasets.load(tmp_path).labels == ["mine", "yours"]
    assert datasets.load(tmp_path, "ntu").labels == ["A001", "A002"]


@pytest.mark.parametrize(
    ("names", "advice"),
    [
        (["1.mp4", "2.mp4"], "no subfolders. Make one per action"),
        (["Background/1.mp4"], "only 'background'. Add clips of at least one action"),
        (["wave/1.mp4", "kick/1.mp4", "bow/notes.txt"], "bow holds no video.*Add clips"),
    ],
)
def test_an_unusable_folder_gets_advice(names, advice, tmp_path):
    with pytest.raises(InputError, match=advice):
        datasets.load(make(tmp_path, *names))


def test_a_single_video_is_not_taken_for_a_list(tmp_path):
    with pytest.raises(InputError, match="is one video"):
        datasets.load(make(tmp_path, "1.MP4") / "1.MP4")


LIST = "path,label,subject,camera\na/1.mp4,wave,1,front\na/2.mp4,sit down,2,side\n"


def read_list(tmp_path, text):
    (tmp_path / "clips.csv").write_bytes(text.encode())
    return datasets.load(tmp_path / "clips.csv")


@pytest.mark.parametrize(
    "text",
    [
        LIST,
        "\ufeff" + LIST.replace(",", ";").replace("\n", "\r\n"),
        "My clips, week 3\n\n" + LIST.replace("\n", "\n,,,\n"),
        LIST.replace("path,label,subject,camera", "File Name, Action, PERSON, View"),
        LIST.replace("/", "\\").replace(",1,", ",01,").replace(",2,", ", 2.0 ,"),
        'notes\tcamera\tsubject\tlabel\tpath\n"two\nlines"\tfront\t1\twave\ta/1.mp4\n'
        "\tside\t2\tsit down\ta/2.mp4",
    ],
)
def test_a_list_as_spreadsheets_save_it(text, tmp_path):
    assert list(read_list(tmp_path, text)) == [
        datasets.Sample(tmp_path / "a/1.mp4", "wave", "1", "front"),
        datasets.Sample(tmp_path / "a/2.mp4", "sit down", "2", "side"),
    ]


def test_a_column_that_is_empty_throughout_is_absent(tmp_path):
    dataset = read_list(tmp_path, "path,label,camera,subject\n1.mp4,a,1\n2.mp4,b,2,\n")
    assert (dataset.subjects, dataset.groups) == (None, ["1", "2"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (LIST + "a/3.mp4,,1,side", "line 4: the label is missing"),
        (LIST + "a/3.mp4,wave,,side", "line 4: the subject is missing"),
        (LIST + "a/3.mp4,Wave,1,side", "line 4: the label 'Wave' is spelled 'wave' on line 2"),
        (LIST + "a/3.mp4,wave,1,side.", "line 4: the camera 'side.' is spelled 'side' on line 3"),
        (LIST + "a/\0.mp4,wave,1,side", "line 4: the path holds a NUL"),
        (LIST + "a/../a/1.mp4,wave,1,side", "line 4: .* is already on line 2"),
        (LIST + "a/3,4.mp4,wave,1,side", "line 4: the row has 5 cells"),
        (LIST.replace("camera", "Label"), "two columns are named 'label'"),
        (LIST.replace("label", "what"), "no header row with the columns 'path' and 'label'"),
        ("path,label\na/1.mp4,background", "only 'background'"),
        ("path,label\n", "no clips"),
    ],
)
def test_a_doubtful_list_gets_a_message_with_the_line(text, cause, tmp_path):
    with pytest.raises(InputError, match=f"clips.csv.*{cause}"):
        read_list(tmp_path, text)


def test_one_action_is_enough(tmp_path):
    assert datasets.load(make(tmp_path, "wave/1.mp4")).labels == ["wave"]
    assert read_list(tmp_path, LIST.replace("sit down", "wave")).labels == ["wave", "wave"]
