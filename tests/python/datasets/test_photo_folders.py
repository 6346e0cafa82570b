import pytest

from anyview import InputError, datasets


@pytest.mark.parametrize(
    ("clips", "others"),
    [
        (["IMG_0001.JPG", "IMG_0002.jpg", "a.webp", "b.png", "c.HEIC"], []),
        (["Ann/left.jpg", "Ann/right.jpg", "Bob/1.jpg"], []),
        (["1.mp4", "2.jpg", "Ann/1.jpg"], ["1.jpg", "1.mp4.png", "1-thumb.jpg", "Folder.jpg"]),
        (["IMG_1.MOV", "take.npz"], ["img_1.heic", "take.png"]),
        (["IMG_1.jpg"], ["IMG_1.HEIC", "IMG_1.png"]),
        (["cover.jpg", "left thumb.jpg"], []),
    ],
)
def test_which_pictures_are_clips(tmp_path, clips, others):
    paths = {name: tmp_path / "tree" / name for name in clips + others}
    for path in paths.values():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    dataset = datasets.load(tmp_path)
    assert set(dataset.clips) == {paths[name] for name in clips}
    assert set(dataset.ignored) == {paths[name] for name in others}


def test_numbered_frames_beside_photos_stay_one_clip(tmp_path):
    (take := tmp_path / "tree" / "take").mkdir(parents=True)
    for name in ("1.jpg", "2.jpg", "take.jpg", "take/1.jpg", "take/2.jpg"):
        (take.parent / name).touch()
    assert [path.name for path in datasets.load(tmp_path).clips] == ["1.jpg", "2.jpg", "take"]


def test_one_photo_is_no_data_set(tmp_path):
    (tmp_path / "1.jpg").touch()
    with pytest.raises(InputError, match="is one photo"):
        datasets.load(tmp_path / "1.jpg")
