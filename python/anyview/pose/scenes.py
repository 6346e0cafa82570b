"""From one video to a scene."""

import math
from collections.abc import Sequence
from contextlib import closing
from numbers import Real
from typing import TYPE_CHECKING

import numpy as np

from anyview import _core
from anyview._support.errors import InputError, NoPersonError
from anyview.clips.clip import Clip
from anyview.clips.scene import Scene, main_pair, torsos_apart

if TYPE_CHECKING:
    from anyview.pose.estimate import TrackedPerson
    from anyview.pose.estimators.estimator import EstimatorLike
    from anyview.video.sources import StrPath

# In torso lengths, or about two metres. Whoever stays farther off is a bystander.
_NEAR = 4


def estimate_scene(
    path: "StrPath",
    max_fps: float | None = 15,
    device: str = "auto",
    cache: bool = True,
    estimator: "EstimatorLike" = None,
    fps: float | None = None,
    *,
    hands: bool = False,
    field_of_view: float | None = None,
) -> Scene:
    """Everybody in a video, each in their place. The options are those of `estimate_pose`.

    `field_of_view` is the camera's, in degrees across the picture's longer side; by default 60.
    """
    from anyview.pose.estimate import track_people

    checked_field_of_view(field_of_view)
    people = track_people(path, max_fps, device, cache, estimator, fps, hands=hands)
    if len(people) < 2:
        raise NoPersonError(f"{path}: only one person was found in this video")
    return Scene(placed(people, field_of_view))


def checked_field_of_view(degrees: float | None) -> float:
    if not isinstance(degrees, Real | None):
        raise InputError(f"the field of view must be a number of degrees, not {degrees!r}")
    return _core.checked_field_of_view(None if degrees is None else float(degrees))


def placed(
    people: Sequence["TrackedPerson"],
    field_of_view: float | None,
    start: float = -math.inf,
    end: float = math.inf,
) -> list[Clip]:
    """The clips of a video's people in one space, without those who miss `start` to `end`."""
    from anyview.video import read_frames

    degrees = checked_field_of_view(field_of_view)
    with closing(read_frames(str(people[0].clip.name))) as pictures:
        size = next(pictures).size
    clips = []
    for whole, all_pixels in people:
        within = slice(
            np.searchsorted(whole.times, start), np.searchsorted(whole.times, end, "right")
        )
        if within.start == within.stop:
            continue
        clip, pixels = whole[within], all_pixels[within]
        frames = clip.joints, pixels, np.asarray(clip.confidence), clip.times
        joints = _core.place_in_room(clip.layout.to_record(), *frames, *size, degrees)
        clips.append(clip._with(joints, clip.layout, clip.times, clip.confidence))
        clips[-1].pose_source = (clip.pose_source or {}) | {"field_of_view": degrees}
    return clips


def pair_in(
    people: Sequence["TrackedPerson"],
    main: Clip,
    field_of_view: float | None,
    person: int | None = None,
) -> Scene | None:
    """The main pair for as long as the `main` clip lasts, if they come near each other.

    A given `person`, whose clip that must be, is the first of the two.
    """
    ordered = [people[at] for at in sorted(range(len(people)), key=lambda at: at != person)]
    clips = placed(ordered, field_of_view, main.times[0], main.times[-1])
    if len(clips) < 2:
        return None
    pair = main_pair(Scene(clips, name=main.name), with_first=person is not None)
    apart = torsos_apart(*pair.people)
    if not (3 * len(apart) > len(main) and apart.min() < _NEAR):
        return None
    gaps = (pair_in(people, gap, field_of_view, person) for gap in main._gaps)
    pair._gaps = list(filter(None, gaps))
    return pair
