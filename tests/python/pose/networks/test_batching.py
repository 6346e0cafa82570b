import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from anyview.pose.networks.batching import Batcher
from anyview.pose.networks.networks import Network, PaddedNetwork


def test_waiting_calls_are_merged_up_to_the_limit():
    sizes, gate = [], threading.Event()

    def network(images):
        gate.wait()
        sizes.append(len(images))
        return [images * 2, images + 1]

    batcher = Batcher(network, limit=8)
    inputs = [np.full((2, 3), index, np.float32) for index in range(9)]
    with ThreadPoolExecutor(9) as pool:
        results = pool.map(batcher, inputs)
        while len(batcher._waiting) < 8:
            time.sleep(0.001)
        gate.set()
        for images, result in zip(inputs, results, strict=True):
            np.testing.assert_array_equal(result, [images * 2, images + 1])
    assert sizes == [2, 8, 8]


def test_a_failure_reaches_every_caller():
    def network(images):
        time.sleep(0.01)
        raise MemoryError

    batcher = Batcher(network, limit=2)
    with ThreadPoolExecutor(6) as pool:
        for future in [pool.submit(batcher, np.zeros((1, 3))) for _ in range(6)]:
            with pytest.raises(MemoryError):
                future.result(timeout=10)


def test_each_padded_network_sees_one_batch_size():
    sizes = {}

    class Doubling(Network):
        def run(self, images):
            sizes.setdefault(self, set()).add(len(images))
            return [images * 2, images[:, 0]]

    network = PaddedNetwork(Doubling)
    for count in (1, 3, 2, 17, 4, 1, 64, 70):
        images = np.random.default_rng(count).random((count, 3, 2, 2), np.float32)
        doubled, first = network.run(images)
        np.testing.assert_array_equal(doubled, images * 2)
        np.testing.assert_array_equal(first, images[:, 0])
    assert sorted(map(list, sizes.values())) == [[1], [4], [16], [64]]
