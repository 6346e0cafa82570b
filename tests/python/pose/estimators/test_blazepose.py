"""The real network on drawn people."""

from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from itertools import islice

import numpy as np
import pytest
from PIL import Image
from sklearn.datasets import load_sample_images

import anyview
from anyview import NoPersonError, mannequin
from anyview.pose import BlazePose, LiveTracker, Region, Runtime, estimate_pose, track_people
from anyview.pose.networks.weights import LANDMARKS
from anyview.video import read_frames
from pose.puppets import LIMBS
from video.encoding import encode, encode_turned


def apart(a, b):
    """Mean metres between the limb joints of two sequences, each centred."""
    a, b = (x[:, LIMBS] - x[:, LIMBS].mean(axis=1, keepdims=True) for x in (a, b))
    return np.linalg.norm(a - b, axis=2).mean()


@pytest.fixture(scope="module")
def clean(video):
    return estimate_pose(video, cache=False)


def test_skeletons_are_metric_and_right_handed(clean, take):
    truth = take.clip("blazepose33", heading=30)
    assert clean.layout == "blazepose33"
    np.testing.assert_allclose(clean.times, truth.times, atol=1e-6)
    assert apart(clean.joints, truth.joints) < 0.13
    assert apart(clean.joints * [1, 1, -1], truth.joints) > apart(clean.joints, truth.joints)


def test_a_turned_back(tmp_path, take):
    take.write_video(tmp_path / "a.mp4", heading=170)
    truth = take.clip("blazepose33", heading=170).joints
    assert apart(estimate_pose(tmp_path / "a.mp4").joints, truth) < 0.15


@pytest.mark.parametrize("kind", ["turned and mirrored", "narrow pixels", "10-bit", "folder"])
def test_kinds_of_file_give_the_same_skeletons(tmp_path, video, clean, kind):
    images = [frame.rgb() for frame in read_frames(video)]
    path = tmp_path / "a.mp4"
    if kind == "turned and mirrored":
        encode_turned(path, images, 1, True)
    elif kind == "narrow pixels":
        wide = [image.repeat(2, axis=1) for image in images]
        half = Fraction(1, 2)
        encode(path, wide, prepare=lambda s: setattr(s.codec_context, "sample_aspect_ratio", half))
    elif kind == "10-bit":
        encode(path, images, pix_fmt="yuv420p10le", colours=(1, 2))
    else:
        path = tmp_path
        for index, image in enumerate(images):
            Image.fromarray(image).save(tmp_path / f"{index}.bmp")
    assert apart(estimate_pose(path, max_fps=None).joints, clean.joints) < 0.02


def test_a_camera_on_its_side(tmp_path, video, clean):
    path = encode(tmp_path / "a.mp4", [np.rot90(f.rgb()) for f in read_frames(video)], fps=15)
    x, y, z = np.moveaxis(estimate_pose(path).joints, 2, 0)
    assert apart(np.stack([y, -x, z], axis=2), clean.joints) < 0.03


@pytest.mark.parametrize("scene", ["wall", "noise", "temple", "flower"])
def test_an_empty_scene_yields_nobody(tmp_path, scene):
    rng = np.random.default_rng(0)
    temple, flower = load_sample_images().images
    image = {"temple": temple, "flower": flower}.get(scene, np.full((240, 320, 3), 128))[:426]
    noise = rng.normal(0, 40 if scene == "noise" else 2, (20, *image.shape[:2], 1))
    path = encode(tmp_path / "a.mp4", (image + noise).clip(0, 255).astype("u1"), fps=15)
    with pytest.raises(NoPersonError):
        estimate_pose(path)


def test_two_people_side_by_side(tmp_path, take):
    still = mannequin.perform("background", seed=5)
    views = zip(take.frames(size=(240, 320)), still.frames(size=(240, 320)), strict=False)
    path = encode(tmp_path / "a.mp4", [np.hstack(pair[::-1]) for pair in views], fps=15)
    waver, idler = track_people(path)
    assert (waver.pixels[:, 23:25, 0] > 300).all() and (idler.pixels[:, 23:25, 0] < 180).all()
    assert apart(estimate_pose(path).joints, waver.clip.joints) < 0.01


def test_dim_light(tmp_path, take, clean):
    rng = np.random.default_rng(0)
    dim = [0.05 * image + rng.normal(0, 0.7, image.shape) for image in take.frames(heading=30)]
    path = encode(tmp_path / "a.mp4", np.round(dim).clip(0).astype("u1"), fps=15)
    (person,) = track_people(path)
    assert apart(person.clip.joints, clean.joints) < 0.08


def test_a_smaller_person_who_acts_beats_a_poster(tmp_path):
    poster = next(mannequin.perform("background", seed=5).frames(size=(360, 480)))
    acts = mannequin.perform("squat", seed=1).frames(size=(240, 240))
    images = [np.hstack([poster, np.pad(it, [(240, 0), (0, 0), (0, 0)], "edge")]) for it in acts]
    (person,) = track_people(encode(tmp_path / "a.mp4", images, fps=15), main_only=True)
    assert (person.pixels[:, 23:25, 0] > 360).all()


def test_somebody_who_falls_is_followed_to_the_floor(take):
    standing = Image.fromarray(next(take.frames(size=(480, 320))))
    tracker = LiveTracker("cpu")
    for index, degrees in enumerate([0] * 5 + [2, 8, 18, 32, 50, 72] + [90] * 45):
        image = standing.rotate(degrees, Image.Resampling.BILINEAR, fillcolor=(200, 200, 200))
        people = tracker.push(np.asarray(image), index / 15)
        assert [person.identity for person in people] == [0]
    across, down = np.ptp(people[0].pixels, axis=0)
    assert across > 2 * down


@pytest.mark.parametrize(("person", "cut", "heading"), [(0, 90, 0), (2, 150, 180), (3, 90, 180)])
def test_somebody_who_comes_in_with_their_head_above_the_picture(person, cut, heading):
    figures = mannequin.perform("background", person).frames(size=(320, 320), heading=heading)
    tracker, seen = LiveTracker("cpu"), []
    for index, figure in enumerate(islice(figures, 24)):
        left = max(540 - 14 * index, 300)
        image = np.pad(figure[cut:], [(0, 0), (320, 320), (0, 0)], "edge")[:, left : left + 400]
        seen.append([it.identity for it in tracker.push(image, index / 15)])
    assert seen[15:] == [[0]] * 9


@pytest.mark.parametrize("person", [1, 2, 5])
def test_no_skeleton_stays_behind_in_the_scenery(person):
    room = np.asarray(Image.fromarray(load_sample_images().images[0]).resize((480, 320)))
    figures = mannequin.perform("wave", person, person=person).frames(size=(200, 300), heading=40)
    visits = [room.copy() for _ in range(20)]
    for image, figure in zip(visits, figures, strict=False):
        body = np.abs(figure.astype(int) - figure[:, :1]).sum(axis=2) > 20
        image[15:315, 80:280][body] = figure[body]
    tracker, images = LiveTracker("cpu"), [room] * 8 + visits + [room] * 30
    seen = [len(tracker.push(image, index / 15)) for index, image in enumerate(images)]
    assert seen[:8] + seen[12:28] + seen[32:] == [0] * 8 + [1] * 16 + [0] * 26


def test_somebody_in_another_shirt_is_somebody_else():
    tracker, seen = LiveTracker("cpu"), []
    for person in (0, 1, 3, 0):
        for image in islice(mannequin.perform("wave", person=person).frames(), 8):
            seen.append([it.identity for it in tracker.push(image, len(seen) / 15)])
    assert seen == [[0]] * 8 + [[1]] * 8 + [[2]] * 8 + [[0]] * 8


@pytest.mark.parametrize(("rows", "size"), [(1, (160, 720)), (2, (320, 360))])
def test_eight_people_in_plain_view_are_found_within_a_second(rows, size):
    people = (mannequin.perform("wave", k, person=k) for k in range(8))
    figures = [next(it.frames(size=size, heading=15 * k - 50)) for k, it in enumerate(people)]
    image = np.vstack([np.hstack(row) for row in np.split(np.array(figures), rows)])
    tracker = LiveTracker("cpu", max_people=8)
    *_, found = (tracker.push(image, index / 15) for index in range(15))
    assert len({tuple(it.pixels[23] // size) for it in found}) == len(found) == 8


@pytest.mark.parametrize("dissolve", [0, 12])
def test_a_cut_or_a_dissolve_to_another_angle_keeps_the_person(tmp_path, dissolve):
    def shot(heading, left):
        frames = mannequin.perform(["wave"] * 2, 1).frames(size=(240, 320), heading=heading)
        return [
            np.pad(it, [(0, 0), (left, 240 - left), (0, 0)], "edge") for it in islice(frames, 40)
        ]

    first, second = np.array(shot(0, 0), "f4"), np.array(shot(130, 240), "f4")
    shares = np.linspace(0, 1, dissolve + 2)[1:-1, None, None, None]
    first[40 - dissolve :] += shares * (second[:dissolve] - first[40 - dissolve :])
    images = np.concatenate([first, second[dissolve:]]).astype("u1")
    (person,) = track_people(encode(tmp_path / "a.mp4", images, fps=15))
    assert np.isfinite(person.pixels[:, 0, 0]).mean() > 0.95


def test_live_frames_give_the_files_skeletons(video):
    estimator = BlazePose(smooth=False)
    tracker = LiveTracker("cpu", estimator)
    people = [person for frame in read_frames(video) for person in tracker.push(frame)]
    assert {person.identity for person in people} == {0}
    from_file = estimate_pose(video, device="cpu", estimator=estimator)
    np.testing.assert_array_equal([person.joints for person in people], from_file.joints)


@pytest.mark.parametrize("backbone", ["core", "onnxruntime"])
def test_crops_read_together_on_many_threads_equal_those_read_alone(video, monkeypatch, backbone):
    monkeypatch.setenv("ANYVIEW_BACKBONE", backbone)
    frames = list(read_frames(video))[:8]
    regions = [Region(160, 170, 300), Region(160, 170, 330, 0.2)]

    def together(frame):
        return BlazePose().estimate(frame, regions, Runtime("cpu"))

    with ThreadPoolExecutor(8) as pool:
        for frame, poses in zip(frames, pool.map(together, frames), strict=True):
            for region, pose in zip(regions, poses, strict=True):
                (alone,) = BlazePose().estimate(frame, [region], Runtime("cpu"))
                np.testing.assert_allclose(pose.joints, alone.joints, atol=2e-4)


def test_onnxruntime_alone_gives_the_same_skeletons(video, clean, monkeypatch):
    monkeypatch.setenv("ANYVIEW_BACKBONE", "onnxruntime")
    assert apart(estimate_pose(video).joints, clean.joints) < 0.004


def test_a_model_remembers_its_estimator(tmp_path, video):
    (tmp_path / "pose_landmark_mine.tflite").write_bytes(LANDMARKS.read())
    clip = estimate_pose(video, max_fps=8, estimator=tmp_path)
    other = clip.joints[::-1]
    clips = [
        clip,
        clip,
        *[anyview.Clip(other * [1, -1, 1], clip.layout, 8, pose_source=clip.pose_source)] * 2,
    ]
    anyview.Recognizer().fit(clips, list("aabb")).save(tmp_path / "m.anyview")
    model = anyview.load(tmp_path / "m.anyview")
    assert model.pose_source_["max_fps"] == 8
    assert model.recognize(video).closest == "a"
    (tmp_path / "pose_landmark_mine.tflite").write_bytes(b"other weights")
    with pytest.raises(anyview.InputError, match="not the pose model that was used before"):
        model.recognize(video)
