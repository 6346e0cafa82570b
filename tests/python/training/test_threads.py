from contextlib import ExitStack

from threadpoolctl import threadpool_info, threadpool_limits

from anyview.training.threads import blas_threads


def blas_limits():
    return {it["num_threads"] for it in threadpool_info() if it["user_api"] == "blas"}


def test_overlapping_fits_give_blas_its_threads_back():
    with threadpool_limits(2):
        before = blas_limits()
        with ExitStack() as second:
            with blas_threads(1):
                second.enter_context(blas_threads(1))
            assert blas_limits() <= {1}
        assert blas_limits() == before
