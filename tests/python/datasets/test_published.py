import json
from collections import Counter

import numpy as np
import pytest

from anyview import InputError, datasets, mannequin
from anyview.evaluation import make_folds

JOINTS = mannequin.perform("kick").clip().joints[:6]


def details(dataset):
    return [sample[1:4] for sample in dataset]


def test_nucla_skeletons_and_videos(tmp_path):
    (tmp_path / "a11_s10_e00_v03.json").write_text(json.dumps({"skeletons": JOINTS.tolist()}))
    (tmp_path / "a08").mkdir()
    (tmp_path / "a08" / "v02_s01_e04.avi").touch()
    (tmp_path / "a08" / "._v02_s01_e04.avi").touch()
    skeletons = datasets.load(tmp_path)
    assert details(skeletons) == [("throw", "10", "3")]
    np.testing.assert_array_equal(skeletons.clips[0].joints, JOINTS)
    assert details(datasets.nucla_rgb(tmp_path)) == [("donning", "1", "2")]


def test_ixmas_in_one_folder(tmp_path):
    (tmp_path / "alba3_04_sit-down_cam4_frames_0053_0097.avi").touch()
    assert details(datasets.load(tmp_path)) == [("sit-down", "alba", "4")]


def test_ntu_skeletons_and_videos(tmp_path):
    (tmp_path / "S017C003P020R002A060.skeleton").touch()
    (tmp_path / "S001C001P103R001A120_rgb.avi").touch()
    assert details(datasets.ntu(tmp_path)) == [("A060", "20", "3")]
    videos = datasets.ntu_rgb(tmp_path)
    assert details(videos) == [("A120", "103", "1")]
    assert [len(split) for split in videos.splits] == [53]


def test_ntu_skips_the_files_with_missing_skeletons(tmp_path):
    body = "1\n1\n7 0 1 1 1 1 0 0 0 2\n25\n" + "1 2 3 0 0 0 0 0 0 0 0 2\n" * 25
    (folder := tmp_path / "skeletons").mkdir()
    paths = [folder / f"S001C001P001R001A00{action}.skeleton" for action in (1, 2, 3)]
    for path, text in zip(paths, [body, "300\r\n" + "0\r\n" * 300, body], strict=True):
        path.write_text(text)
    assert datasets.load(folder).labels == ["A001", "A003"]
    listing = f"1 sample has missing or incomplete skeleton data.\r\n\r\n{paths[2].stem}\r\n"
    (tmp_path / "NTU_RGBD_samples_with_missing_skeletons.txt").write_text(listing)
    dataset = datasets.load(folder)
    assert (dataset.clips, dataset.ignored) == (paths[:1], paths[1:])


def test_ntu_trains_on_even_setups_and_tests_on_odd_ones(tmp_path):
    for setup in (1, 2, 17, 32):
        (tmp_path / f"S{setup:03}C001P001R001A001.skeleton").touch()
    ((_, train, test),) = make_folds(datasets.load(tmp_path), "cross-setup")
    assert train.tolist() == (~test).tolist() == [False, True, False, True]
    with pytest.raises(InputError, match="needs NTU RGB"):
        make_folds(
            datasets.Dataset("mine", [datasets.Sample(tmp_path / "1.mp4", "a")]), "cross-setup"
        )


def test_msr_rows_are_put_in_kinect_order(tmp_path):
    row_order = np.array([5, 9, 3, 2, 13, 17, 1, 6, 10, 7, 11, 8, 12, 14, 18, 15, 19, 16, 20, 4])
    rows = np.column_stack([JOINTS[:, row_order - 1].reshape(-1, 3), np.ones(120)])
    for name in ("a14_s02_e01", "a14_s02_e02"):
        np.savetxt(tmp_path / f"{name}_skeleton3D.txt", rows)
    assert len(datasets.load(tmp_path)) == 2
    (tmp_path / "files_used_in_cvpr12_paper.txt").write_text("a14_s02_e02\r\n")
    dataset = datasets.load(tmp_path)
    assert details(dataset) == [("forward kick", "2", None)]
    assert dataset.splits == [{"1", "3", "5", "7", "9"}]
    np.testing.assert_array_equal(dataset.clips[0].joints, JOINTS)

    np.savetxt(tmp_path / "a14_s02_e02_skeleton3D.txt", rows[:-1])
    with pytest.raises(InputError, match="119 lines, but a frame takes 20"):
        datasets.load(tmp_path)


@pytest.fixture
def utkinect(tmp_path):
    rows = np.column_stack([[60, 64, 64, 68, 72, 72], JOINTS.reshape(6, -1)])
    np.savetxt(tmp_path / "joints_s03_e01.txt", rows)
    (tmp_path / "actionLabel.txt").write_text("s03_e01\nwalk: 60 72\n")
    (tmp_path / "actionLabel_modified.txt").write_text(
        "s03_e01\npush: 68 72 \npull: 59 64\ncarry:  NaN NaN\n"
    )
    (tmp_path / "train_subjects.txt").write_text("1 2 3 4 10\n")
    return tmp_path


def test_utkinect_keeps_rows_that_repeat_a_frame_number(utkinect):
    (recording,) = datasets.utkinect_recordings(utkinect)
    np.testing.assert_allclose(recording.clip.times * 60, [60, 64, 66, 68, 72, 72.5])
    assert recording.ranges == [(1, 1.1, "pull"), (68 / 60, 72.5 / 60, "push")]
    dataset = datasets.load(utkinect)
    assert details(dataset) == [("pull", "3", None), ("push", "3", None)]
    assert [it.path.name for it in dataset.recordings] == ["joints_s03_e01.txt"]
    assert dataset.splits == [{"1", "2", "3", "4", "10"}]
    np.testing.assert_array_equal([clip.joints for clip in dataset.clips], np.split(JOINTS, 2))


def test_utkinect_gives_unlabelled_time_to_its_excerpts_and_not_to_its_clips(utkinect):
    pull, push = datasets.load(utkinect)
    assert pull.excerpt.gaps == ((-np.inf, 1), (1.1, 68 / 60))
    assert push.excerpt.gaps == ((72.5 / 60, np.inf),)
    assert pull.clip._gaps == push.clip._gaps == []


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("actionLabel_modified.txt", "walk: 1 2", "line 1: expected"),
        ("actionLabel_modified.txt", "s04_e01", "no labels for joints_s03_e01"),
        ("actionLabel_modified.txt", "s03_e01\nwalk: 1 2", "no frame from 1 to 2"),
        ("joints_s03_e01.txt", "1 2 3", "3 numbers a line, not 61"),
        ("joints_s03_e01.txt", "one two", "should have 61 numbers"),
    ],
)
def test_damaged_utkinect_files_are_explained(name, text, cause, utkinect):
    (utkinect / name).write_text(text)
    with pytest.raises(InputError, match=cause):
        datasets.load(utkinect)


def test_the_wrong_folder_is_explained(tmp_path):
    with pytest.raises(InputError, match="no file named like a01_s01_e00_v01"):
        datasets.nucla(tmp_path)
    with pytest.raises(InputError, match="no reader 'kinetics'"):
        datasets.load(tmp_path, "kinetics")


def test_real_nucla(data_dir):
    dataset = datasets.load(data_dir / "nucla")
    assert Counter(dataset.cameras) == {"1": 516, "2": 504, "3": 464}
    assert (len(set(dataset.labels)), min(map(len, dataset.clips))) == (10, 1)


def test_real_ixmas(data_dir):
    dataset = datasets.ixmas(data_dir / "ixmas")
    assert (len(dataset), len(set(dataset.subjects)), len(set(dataset.cameras))) == (252, 7, 4)
    assert dataset.labels == [path.parent.name for path in dataset.clips]


@pytest.mark.parametrize(
    ("name", "clips", "actions"), [("utkinect", 199, 10), ("msraction3d", 557, 20)]
)
def test_real_sets_with_ten_splits(name, clips, actions, data_dir):
    dataset = datasets.load(data_dir / name)
    assert (len(dataset), len(set(dataset.labels)), len(dataset.splits)) == (clips, actions, 10)
    heights = np.median([clip.joints[0, :, 1] for clip in dataset.clips], axis=0)
    head, shoulder_centre, spine, hip_centre, knee, ankle = heights[[3, 2, 1, 0, 13, 14]]
    assert head > shoulder_centre > spine > hip_centre > knee > ankle
