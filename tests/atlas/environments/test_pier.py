import pytest
from methods.environments import pier


@pytest.mark.parametrize("p", [0, 0.2, 0.6, 1])
def test_the_value_is_the_polynomial_of_the_endings(p):
    assert pier.endings(p).sum() == pytest.approx(1)
    assert pier.value(p) == pytest.approx(2 * p + 2 * p**2 + 2 * p**3 - 8 * p**4)
