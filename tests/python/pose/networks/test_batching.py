import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from anyview.pose.networks.batching import BATCH_SIZES, LANES, Batcher


def test_calls_that_find_every_lane_busy_are_merged():
    sizes, gate, most = [], threading.Event(), BATCH_SIZES[-1]

    def network(images):
        sizes.append(len(images))
        gate.wait()
        return [images * 2, images + 1]

    batcher = Batcher(lambda size: network)
    inputs = [np.full((1, 3), index, np.float32) for index in range(LANES + 2 * most)]
    with ThreadPoolExecutor(len(inputs)) as pool:
        results = []
        for count, images in enumerate(inputs, 1):
            results.append(pool.submit(batcher.run, images))
            while len(sizes) + len(batcher._waiting) < count or len(sizes) < min(count, LANES):
                time.sleep(0.001)
        gate.set()
        for images, result in zip(inputs, results, strict=True):
            np.testing.assert_array_equal(result.result(), [images * 2, images + 1])
    assert sizes == [1] * LANES + [most] * 2


def test_a_failure_reaches_every_caller():
    def network(images):
        time.sleep(0.01)
        raise MemoryError

    batcher, callers = Batcher(lambda size: network), 4 * LANES
    with ThreadPoolExecutor(callers) as pool:
        for future in [pool.submit(batcher.run, np.zeros((1, 3))) for _ in range(callers)]:
            with pytest.raises(MemoryError):
                future.result(timeout=10)


def test_each_copy_of_the_network_sees_one_batch_size():
    loaded = []

    def load(size):
        def network(images):
            assert len(images) == size
            return [images * 2, images[:, 0]]

        loaded.append(size)
        return network

    batcher = Batcher(load)
    for count in (1, 0, 3, 2, 17, 4, 1, 64, 70):
        images = np.random.default_rng(count).random((count, 3, 2, 2), np.float32)
        doubled, first = batcher.run(images)
        np.testing.assert_array_equal(doubled, images * 2)
        np.testing.assert_array_equal(first, images[:, 0])
    assert tuple(sorted(loaded)) == BATCH_SIZES
