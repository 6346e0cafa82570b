"""The kinds of file that commands write, and how to know one that anyview wrote."""

import io
import zipfile
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path
from typing import NamedTuple

from anyview import video
from anyview._support.errors import InputError
from anyview.clips import files
from anyview.clips.files.csv_writing import print_csv
from anyview.clips.scene import Scene
from anyview.evaluation.confusion_figure import CONFUSION_CREATOR
from anyview.evaluation.events.timeline import TIMELINE_CREATOR
from anyview.evaluation.figure import FIGURE_SUFFIXES
from anyview.video.reading import comment_of

DRAWING_COMMENT = "Skeletons drawn by anyview"
_MODEL_MAGIC = b"ANYVIEW\0"
_MATPLOTLIB_PDF = b"%PDF-1.4\n%\xac\xdc \xab\xba"


class Kind(NamedTuple):
    name: str
    suffixes: Collection[str]
    made_by_anyview: Callable[[Path], bool]


def _is_model(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_MODEL_MAGIC)) == _MODEL_MAGIC


def _is_skeleton_file(path: Path) -> bool:
    try:
        clip = files.read_clip(path)
    except InputError:
        return False
    if isinstance(clip, Scene) or path.suffix.lower() == ".npz":
        with zipfile.ZipFile(path) as archive:
            return "anyview_version.npy" in archive.namelist()
    # A CSV file has no place for a mark, so it must be just what anyview would write.
    print_csv(clip, text := io.StringIO())
    return text.getvalue().encode() == path.read_bytes()


def _is_drawing(path: Path) -> bool:
    try:
        return comment_of(path) == DRAWING_COMMENT
    except InputError:
        return False


def _is_figure(creator: str, path: Path) -> bool:
    content = path.read_bytes()
    # A document that includes the figure may include its mark too.
    alone = path.suffix.lower() != ".pdf" or content.startswith(_MATPLOTLIB_PDF)
    return alone and creator.encode() in content


MODEL = Kind("a model", (), _is_model)
SKELETONS = Kind("a skeleton file", files.WRITABLE_SUFFIXES, _is_skeleton_file)
DRAWING = Kind("a video with skeletons", video.WRITABLE_SUFFIXES, _is_drawing)
CONFUSION = Kind("a confusion matrix", FIGURE_SUFFIXES, partial(_is_figure, CONFUSION_CREATOR))
TIMELINE = Kind("a timeline", FIGURE_SUFFIXES, partial(_is_figure, TIMELINE_CREATOR))
