import numpy as np
import pytest
from atlas.numerics import normal
from methods.algorithms import rope


def test_rotation_is_multiplication_by_a_complex_phase():
    vector, speeds = normal(8), rope.frequencies(8, 10_000)
    assert speeds == pytest.approx([1, 0.1, 0.01, 0.001])
    expected = vector.view(complex) * np.exp(7j * speeds)
    assert rope.rotate(vector, 7, speeds) == pytest.approx(expected.view(float))


def test_rotated_products_depend_on_distance_alone():
    q, k = normal(2, 8)
    table = rope.products(q, k, 9, rope.frequencies(8, 100))
    assert table[1:, 1:] == pytest.approx(table[:-1, :-1])
    assert table[0, 0] == pytest.approx(q @ k)
    assert table[3, 0] != pytest.approx(q @ k)


def test_a_pair_returns_after_one_wavelength():
    vector, length = normal(8), rope.wavelengths(8, 500)[2]
    turned = rope.rotate(vector, length, rope.frequencies(8, 500))
    assert turned[4:6] == pytest.approx(vector[4:6])
