from contextlib import ExitStack

import numpy as np
from threadpoolctl import threadpool_info, threadpool_limits

from anyview.training.threads import blas_threads, gram_matrix, products


def blas_limits():
    return {it["num_threads"] for it in threadpool_info() if it["user_api"] == "blas"}


def test_products_are_right_and_round_alike_on_any_number_of_threads():
    rows = np.random.default_rng(0).normal(size=(700, 300)).astype(np.float32)
    with blas_threads(1):
        for multiply in (gram_matrix, lambda rows, threads: products(rows, rows, threads)):
            alone = multiply(rows, 1)
            np.testing.assert_allclose(alone, rows.astype(float) @ rows.T, atol=1e-3)
            np.testing.assert_array_equal(multiply(rows, 3), alone)


def test_overlapping_fits_give_blas_its_threads_back():
    with threadpool_limits(2):
        before = blas_limits()
        with ExitStack() as second:
            with blas_threads(1):
                second.enter_context(blas_threads(1))
            assert blas_limits() <= {1}
        assert blas_limits() == before
