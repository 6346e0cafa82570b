import numpy as np
import pytest

from anyview.video import Frame
from anyview.video.ahead import in_bursts


@pytest.mark.parametrize(("side", "held"), [(8, 32), (2048, 4), (8192, 1)])
def test_bursts_keep_every_frame_and_hold_fewer_large_ones(side, held):
    picture = np.broadcast_to(np.uint8(0), (side, side, 3))
    times = iter(range(70))
    assert next(in_bursts(Frame.from_rgb(picture, time) for time in times)).seconds == 0
    assert next(times) == held
    frames = in_bursts(Frame.from_rgb(picture, time) for time in range(70))
    assert [frame.seconds for frame in frames] == list(range(70))
