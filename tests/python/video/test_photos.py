import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from anyview import InputError, mannequin
from anyview.video import read_frames

PICTURE = Image.fromarray(next(mannequin.perform("wave").frames(size=(120, 160))))
GREY = PICTURE.convert("L")


def assert_shows(path, picture=PICTURE):
    (frame,) = read_frames(path)
    assert frame.seconds == 0
    assert np.abs(frame.rgb() - np.asarray(picture.convert("RGB"), int)).mean() < 2.5


@pytest.mark.parametrize("suffix", ["jpg", "JPEG", "png", "WebP"])
@pytest.mark.parametrize(
    ("orientation", "stored"),
    [
        (2, Image.FLIP_LEFT_RIGHT),
        (3, Image.ROTATE_180),
        (6, Image.ROTATE_90),
        (8, Image.ROTATE_270),
    ],
)
def test_a_photo_is_upright(tmp_path, suffix, orientation, stored):
    exif = Image.Exif()
    exif[0x0112] = orientation
    PICTURE.transpose(stored).save(tmp_path / f"1.{suffix}", exif=exif, quality=95)
    assert_shows(tmp_path / f"1.{suffix}")


@pytest.mark.parametrize(
    ("name", "stored", "shown"),
    [
        ("grey.jpg", GREY, GREY),
        ("print.jpg", PICTURE.convert("CMYK"), PICTURE),
        ("deep.png", Image.fromarray(np.asarray(GREY, np.uint16) * 257), GREY),
        ("palette.png", PICTURE.quantize(), PICTURE),
    ],
)
def test_kinds_of_colour(tmp_path, name, stored, shown):
    stored.save(tmp_path / name, quality=95)
    assert_shows(tmp_path / name, shown)


@pytest.mark.parametrize("suffix", ["png", "webp"])
def test_what_was_cut_away_stays_unseen(tmp_path, suffix):
    cut_out, shown = np.array(PICTURE.convert("RGBA")), np.array(PICTURE)
    cut_out[:, :60, 3], shown[:, :60] = 0, 255
    Image.fromarray(cut_out).save(tmp_path / f"1.{suffix}", lossless=True, exact=True)
    assert_shows(tmp_path / f"1.{suffix}", Image.fromarray(shown))


def test_what_cameras_add_to_a_jpeg_is_passed_over(tmp_path):
    preview = PICTURE.resize((30, 40))
    PICTURE.save(tmp_path / "1.jpg", "MPO", save_all=True, append_images=[preview], quality=95)
    assert_shows(tmp_path / "1.jpg")
    PICTURE.save(tmp_path / "2.jpg", quality=95)
    with (tmp_path / "2.jpg").open("ab") as file:
        file.write(bytes(50_000))
    assert_shows(tmp_path / "2.jpg")


def test_content_counts_for_more_than_the_suffix(tmp_path):
    PICTURE.save(tmp_path / "1.jpg", "PNG")
    assert_shows(tmp_path / "1.jpg")
    PICTURE.save(tmp_path / "2.png", save_all=True, append_images=[PICTURE.rotate(9)], duration=99)
    assert len(list(read_frames(tmp_path / "2.png"))) == 2


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp"])
def test_half_a_photo_is_refused(tmp_path, suffix):
    PICTURE.save(path := tmp_path / f"1.{suffix}")
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    with pytest.raises(InputError, match=f"1.{suffix}: the photo is damaged"):
        list(read_frames(path))


@pytest.mark.parametrize("name", ["IMG_0001.HEIC", "renamed.jpg"])
def test_heic_is_explained(tmp_path, name):
    (tmp_path / name).write_bytes(b"\0\0\0\x18ftypheic\0\0\0\0mif1heic")
    with pytest.raises(InputError, match=f"{name}: HEIC .* export it as JPEG"):
        list(read_frames(tmp_path / name))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("side", [9_000, 12_000, 50_000])
def test_a_huge_photo_is_refused_from_its_header(tmp_path, side):
    PICTURE.save(saved := io.BytesIO(), "PNG")
    content = bytearray(saved.getvalue())
    content[16:24] = struct.pack(">II", side, side)
    content[29:33] = struct.pack(">I", zlib.crc32(content[12:29]))
    (tmp_path / "1.png").write_bytes(content)
    with pytest.raises(InputError, match="limit of 67,108,864 pixels"):
        list(read_frames(tmp_path / "1.png"))
