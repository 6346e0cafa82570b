"""Reads a photo as one upright frame."""

import warnings
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from anyview._support.errors import InputError
from anyview._support.limits import MAX_PIXELS
from anyview.video.frame import Frame
from anyview.video.geometry import check_size

if TYPE_CHECKING:
    from PIL.Image import Image

# FFmpeg refuses a JPEG that carries a preview, and fills in one that is cut short.
_FORMATS = ("JPEG", "PNG", "WEBP")
# Phones store these in tiles, of which FFmpeg would give the first.
_HEIC_BRANDS = (b"ftypheic", b"ftypheix")


def read_photo(path: Path) -> Frame | None:
    """None if it is no still JPEG, PNG or WebP, whatever its suffix says.

    What is transparent counts as white. An animated PNG is a video, and an animated WebP gives its
    first frame.
    """
    from PIL import Image, ImageOps, UnidentifiedImageError

    with path.open("rb") as file:
        if file.read(12).endswith(_HEIC_BRANDS):
            raise InputError("HEIC photos cannot be read; export it as JPEG or PNG")
        try:
            # The limit here is lower than that of Pillow's warning.
            with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
                image = Image.open(file, formats=_FORMATS)
            if image.get_format_mimetype() == "image/apng":
                return None
            check_size(*image.size)
            ImageOps.exif_transpose(image, in_place=True)
            return Frame.from_rgb(_as_shown(image))
        except UnidentifiedImageError:
            return None
        except InputError:
            raise
        except Image.DecompressionBombError:
            raise InputError(f"it passes the limit of {MAX_PIXELS:,} pixels") from None
        except (OSError, SyntaxError, ValueError) as error:
            raise InputError(f"the photo is damaged ({error})") from None


def _as_shown(image: "Image") -> NDArray[np.uint8]:
    """Transparent pixels have colours too, such as those of a background that was cut away."""
    from PIL import Image

    if image.mode == "I;16":  # `convert` would clip it.
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return np.asarray(image.convert("RGB"))
