"""Stages that know about joints. Those after `body_joints` or `clean` take what these return."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from anyview import _core
from anyview._support.arrays import Doubles, Floats, doubles, floats
from anyview._support.cores import thread_count
from anyview._support.errors import InputError
from anyview.clips.batches import native_clips
from anyview.clips.clip import Clip
from anyview.layouts import Layout, get_layout


def bridge_gaps(joints: ArrayLike, times: ArrayLike, max_gap: float = 0.5) -> Floats:
    """Fills each joint's gaps of up to `max_gap` seconds along a straight line."""
    return _core.bridge_gaps(floats(joints, "joints"), doubles(times, "times"), max_gap)


def body_joints(joints: ArrayLike, layout: Layout | str) -> Floats:
    """The joints of `layout.body_names`, with the centres that the layout lacks derived."""
    body = get_layout(layout)._body
    return body.select(body.mark_lost(floats(joints, "joints")))


def clean(clip: Clip, min_confidence: float = 0.0) -> tuple[Floats, Doubles]:
    """The body's joints without gaps or spikes, and their times. Empty frames are dropped."""
    with native_clips([clip], clip.layout) as (native,):
        return clip.layout._body.clean(native, min_confidence)


def movement(clip: Clip) -> tuple[Floats, Doubles]:
    """As `clean`, with any hands weighed as they are wherever poses are compared."""
    with native_clips([clip], clip.layout) as (native,):
        return clip.layout._body.clean(native, 0, weighs_hands=True)


def bone_lengths(clips: Sequence[Clip]) -> Floats:
    """The mean length, in torsos, of the bone that ends at each of the body's joints."""
    if not clips:
        raise InputError("there are no clips to measure")
    layout = clips[0].layout
    with native_clips(clips, layout) as batch:
        return np.array(layout._body.measure(batch, thread_count(None))[0], np.float32)


def normalise(body: ArrayLike, layout: Layout | str, lengths: ArrayLike) -> Floats:
    """Puts the hip centre at the origin and gives each bone its length, keeping its direction."""
    return get_layout(layout)._body.normalise(floats(body, "joints"), floats(lengths, "lengths"))


def align(body: ArrayLike, layout: Layout | str) -> Floats:
    """Rotates the clip once, so that the first torso has its left along +x and its up along +y."""
    return get_layout(layout)._body.align(floats(body, "joints"))


def face_front(body: ArrayLike, layout: Layout | str) -> Floats:
    """Turns each frame about the mean legs-to-shoulders axis (+y), laying the hips along +x."""
    return get_layout(layout)._body.face_front(floats(body, "joints"))
