import numpy as np
import pytest

from anyview.pose.tracking.changes import Changes
from anyview.video import Frame

ROOM = np.random.default_rng(0).integers(100, 200, (9, 16, 3)).repeat(20, 0).repeat(20, 1)
BODY = np.float32([[x, y] for x in (105, 115) for y in range(50, 130, 10)])


def frame(seconds, visited=False, light=1.0):
    image = ROOM.copy()
    if visited:
        image[40:140, 95:125] = 20
    return Frame.from_rgb((light * image).astype("u1"), seconds)


@pytest.mark.parametrize("light", [1, 0.1])
def test_a_patch_frames_what_has_changed(light):
    changes = Changes(frame(0, light=light))
    changes.update(frame(0.1, visited=True, light=light), [])
    (patch,) = changes.patches([])
    np.testing.assert_allclose(patch, (110, 90, 140, 0), atol=10)
    assert changes.at(BODY)
    assert not changes.patches([BODY])


def test_exposure_is_no_change():
    changes = Changes(frame(0))
    changes.update(frame(0.1, light=1.2), [])
    assert not changes.patches([])


def test_somebody_who_keeps_still_does_not_become_scenery_but_the_place_they_leave_does():
    changes = Changes(frame(0))
    for seconds in range(1, 20):
        changes.update(frame(seconds, visited=True), [BODY])
    assert not changes.near(BODY)
    assert not changes.is_scenery(BODY)
    changes.update(frame(20), [BODY])
    assert changes.is_scenery(BODY)
