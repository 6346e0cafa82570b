import numpy as np
import pytest

from anyview.training.matrices import gram_matrix, products, rounded_gram_matrix
from anyview.training.threads import blas_threads


def test_products_are_right_and_round_alike_on_any_number_of_threads():
    rows = np.random.default_rng(0).normal(size=(700, 300)).astype(np.float32)
    with blas_threads(1):
        for multiply in (gram_matrix, lambda rows, threads: products(rows, rows, threads)):
            alone = multiply(rows, 1)
            np.testing.assert_allclose(alone, rows.astype(float) @ rows.T, atol=1e-3)
            np.testing.assert_array_equal(multiply(rows, 3), alone)


@pytest.mark.parametrize("shape", [(1, 1), (49, 129), (300, 2500)])
def test_the_rounded_gram_matrix_is_exact_for_the_rows_that_it_leaves(shape, isa):
    given = np.random.default_rng(0).normal(size=(shape[0], shape[1] + 2)).astype(np.float32)
    whole, again = given.copy(), given.copy()
    rows = whole[:, 1:-1]
    with blas_threads(1):
        gram = rounded_gram_matrix(rows, 1)
        np.testing.assert_array_equal(rounded_gram_matrix(again[:, 1:-1], 3), gram)
    np.testing.assert_allclose(gram, rows.astype(float) @ rows.T, atol=5e-3)
    np.testing.assert_array_equal(whole[:, [0, -1]], given[:, [0, -1]])
    assert np.mean((whole - given) ** 2) < 5e-4


def test_the_rounded_gram_matrix_holds_for_rows_that_strain_its_sums(isa):
    signs = np.random.default_rng(0).choice([-1, 1], 256)
    rows = np.array(
        [np.ones(256), signs, np.zeros(256), np.eye(256)[7], np.arange(256) % 16 == 0], np.float32
    )
    rows = np.r_[rows, -rows, 1e9 * rows, 1e-9 * rows]
    lengths = np.linalg.norm(rows, axis=1).astype(float) + 1e-30
    gram = rounded_gram_matrix(rows, 1)
    errors = (gram - rows.astype(float) @ rows.T) / np.outer(lengths, lengths)
    assert np.abs(errors).max() < 1e-5
