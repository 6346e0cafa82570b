"""The kinds of file that commands write, and how to know one that anyview wrote."""

from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path
from typing import NamedTuple

from anyview import video
from anyview._support.errors import InputError
from anyview._support.figure import FIGURE_SUFFIXES
from anyview.cli.receipts import is_as_written
from anyview.clips import files
from anyview.evaluation.confusion_figure import CONFUSION_CREATOR
from anyview.evaluation.events.timeline import TIMELINE_CREATOR
from anyview.recognition.explanation.picture import EXPLANATION_CREATOR
from anyview.video.reading import comment_of

DRAWING_COMMENT = "Skeletons drawn on a file by anyview"
RECORDING_COMMENT = "Skeletons drawn by anyview"  # On a live source, which cannot be played again.
_MODEL_MAGIC = b"ANYVIEW\0"
_MATPLOTLIB_PDF = b"%PDF-1.4\n%\xac\xdc \xab\xba"


class Kind(NamedTuple):
    name: str
    suffixes: Collection[str]
    made_by_anyview: Callable[[Path], bool]


def _is_model(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_MODEL_MAGIC)) == _MODEL_MAGIC


def _has_comment(comment: str, path: Path) -> bool:
    try:
        return comment_of(path) == comment
    except InputError:
        return False


def _is_figure(creator: str, path: Path) -> bool:
    content = path.read_bytes()
    # A document that includes the figure may include its mark too.
    alone = path.suffix.lower() != ".pdf" or content.startswith(_MATPLOTLIB_PDF)
    return alone and creator.encode() in content


MODEL = Kind("a model", (), _is_model)
SKELETONS = Kind("an unedited skeleton file", files.WRITABLE_SUFFIXES, is_as_written)
DRAWING = Kind(
    "a drawing on a video file", video.WRITABLE_SUFFIXES, partial(_has_comment, DRAWING_COMMENT)
)
RECORDING = Kind("a recording", video.WRITABLE_SUFFIXES, partial(_has_comment, RECORDING_COMMENT))
CONFUSION = Kind("a confusion matrix", FIGURE_SUFFIXES, partial(_is_figure, CONFUSION_CREATOR))
TIMELINE = Kind("a timeline", FIGURE_SUFFIXES, partial(_is_figure, TIMELINE_CREATOR))
EXPLANATION = Kind("an explanation", FIGURE_SUFFIXES, partial(_is_figure, EXPLANATION_CREATOR))
