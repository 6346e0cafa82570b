import numpy as np
import pytest
from scipy.ndimage import map_coordinates

from anyview import InputError, _core
from anyview.pose import Region
from anyview.video import Frame

RNG = np.random.default_rng(0)
RGB = RNG.integers(0, 256, (37, 53, 3), np.uint8)


def expected(plane, to_image, shape, step=1):
    rows, columns = np.indices(shape)
    x, y = (np.tensordot(to_image[:2], [columns, rows, np.ones(shape)], 1) + 0.5) / step - 0.5
    return map_coordinates(plane.astype(float), [y, x], order=1, mode="nearest")


@pytest.mark.parametrize("image", [RGB, RGB[::-1, ::-2, ::-1], RGB[:1], RGB[:, :1], RGB[:1, :1]])
@pytest.mark.parametrize("region", [Region(20, 15, 30, 0.7), Region(-5, 60, 200, -2.5)])
def test_rgb_regions_match_scipy(isa, image, region):
    out = np.empty((3, 300, 300), np.float32)
    Frame.from_rgb(image).sample(region.to_frame(300), out, low=-1)
    wanted = [expected(image[..., c], region.to_frame(300), (300, 300)) for c in range(3)]
    np.testing.assert_allclose(out, np.array(wanted) / 127.5 - 1, atol=1e-4)


@pytest.mark.parametrize("full_range", [False, True])
@pytest.mark.parametrize(("dtype", "bits"), [(np.uint8, 8), (np.uint16, 16)])
def test_subsampled_planes_match_scipy(isa, dtype, bits, full_range):
    top, step = np.iinfo(dtype).max, 2 ** (bits - 8)
    planes = [RNG.integers(0, top, shape, dtype) for shape in ((37, 53), (19, 27), (19, 27))]
    to_image, out = Region(25, 20, 70, 1).to_frame(45), np.empty((3, 45, 45), np.float32)
    yuv = _core.Yuv(_core.Yuv.Standard.bt709, full_range)
    _core.Image(planes, yuv, bits, np.eye(3), 53, 37).sample(to_image, 0, 1, False, out)
    y, u, v = (expected(p, to_image, (45, 45), s) for p, s in zip(planes, (1, 2, 2), strict=True))
    y = y / top if full_range else (y / step - 16) / 219
    u, v = ((it - 128 * step) / (top if full_range else 224 * step) for it in (u, v))
    wanted = np.clip([y + 1.5748 * v, y - 0.18732 * u - 0.46812 * v, y + 1.8556 * u], 0, 1)
    np.testing.assert_allclose(out, wanted, atol=1e-4)


def test_black_border(isa):
    out = np.empty((3, 41, 57), np.float32)
    shift = np.array([[1.0, 0, -2], [0, 1, -2], [0, 0, 1]])
    Frame.from_rgb(RGB).sample(shift, out, high=255, black_border=True)
    np.testing.assert_allclose(
        out.transpose(1, 2, 0), np.pad(RGB, [(2, 2), (2, 2), (0, 0)]), atol=1e-3
    )


@pytest.mark.parametrize("value", [np.nan, np.inf, -np.inf, 1e300])
def test_wild_regions_stay_inside_the_picture(isa, value):
    out = np.empty((3, 16, 16), np.float32)
    with np.errstate(all="ignore"):
        Frame.from_rgb(np.full((9, 9, 3), 51, np.uint8)).sample(np.full((3, 3), value), out)
    np.testing.assert_allclose(out, 0.2, atol=1e-6)


def test_rgb_comes_back_unchanged(isa):
    np.testing.assert_array_equal(Frame.from_rgb(RGB).rgb(), RGB)


@pytest.mark.parametrize("image", [RGB / 255, RGB[..., 0], RGB[:0], RGB[..., :2], None])
def test_bad_frames(image):
    with pytest.raises(InputError, match="uint8 RGB"):
        Frame.from_rgb(image)


def test_bad_output_shape():
    with pytest.raises(InputError, match="size"):
        Frame.from_rgb(RGB).sample(np.eye(3), np.empty((2, 8, 8), np.float32))
