import numpy as np
import pytest
from methods.environments.ladder import true_values

COIN = np.zeros(3)


def test_the_coin_flipping_policy_needs_twelve_ten_and_six_moves():
    assert true_values(COIN) == pytest.approx(6 - np.array([12, 10, 6]))
