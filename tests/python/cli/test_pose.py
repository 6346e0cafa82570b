import json

import numpy as np

from anyview import estimate_pose, mannequin, read_clip
from anyview.video import read_frames


def test_a_skeleton_file_is_converted(run, here):
    run("pose", "kick.csv", "-o", "kick.npz", "--to-layout", "h36m17")
    expected = read_clip("kick.csv").to_layout("h36m17")
    np.testing.assert_array_equal(read_clip("kick.npz").joints, expected.joints)
    assert run("pose", "kick.csv").stdout == (here / "kick.csv").read_text()
    assert json.loads(run("pose", "kick.npz", "--json").stdout)["layout"] == "h36m17"


def test_outputs_are_checked_first(run):
    assert "one of the inputs" in run("pose", "kick.csv", "-o", "./kick.csv", status=1).stderr
    assert (
        "must end in one of .csv, .npz" in run("pose", "kick.csv", "-o", "a.mp4", status=1).stderr
    )


def test_a_video_gives_skeletons_and_a_drawing_of_them(run):
    take = mannequin.perform("wave", 1, fps=8)
    take.write_video("wave.mp4", heading=30)
    words = ("pose", "wave.mp4", "-o", "wave.npz", "--output", "seen.mp4", "--json")
    summary = json.loads(run(*words).stdout)
    assert summary["frames"] == summary["frames_with_pose"] == len(take.clip())

    clip, truth = read_clip("wave.npz"), take.clip("blazepose33", heading=30).joints
    errors = clip.joints - truth
    errors -= errors[:, 23:25].mean(axis=1, keepdims=True)
    assert np.linalg.norm(errors, axis=2)[:, 11:17].mean() < 0.2
    assert clip.pose_source == estimate_pose("wave.mp4").pose_source

    for plain, seen in zip(read_frames("wave.mp4"), read_frames("seen.mp4"), strict=True):
        changed = np.abs(plain.rgb().astype(int) - seen.rgb()).max(axis=2) > 60
        assert 300 < changed.sum() < 5000
    assert "--to-layout" in run("pose", "wave.mp4", "--layout", "kinect20", status=2).stderr
    assert "are 0 to 0" in run("pose", "wave.mp4", "--person", 1, status=1).stderr
