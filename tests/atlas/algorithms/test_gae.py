import numpy as np
import pytest
from methods.algorithms.gae import gae, td_errors
from methods.examples.ladder_gradients import CRITIC, EXAMPLE, episode_td_errors


def test_gae_runs_from_the_td_error_to_the_return_minus_the_value():
    errors = episode_td_errors(EXAMPLE, CRITIC)
    assert gae(errors, 0) == pytest.approx([2, -4, 2, 3, 4])
    assert gae(errors, 1) == pytest.approx(EXAMPLE.returns - CRITIC[[0, 1, 0, 1, 2]])
    assert gae(errors, 0.5)[0] == pytest.approx(errors @ 0.5 ** np.arange(5))


def test_td_errors_discount_the_next_value_in_each_row():
    errors = td_errors(np.array([[1.0, 2], [0, 0]]), np.array([[1.0, 4, 0], [2, 2, 2]]), 0.5)
    assert errors.tolist() == [[2, -2], [-1, -1]]
    assert gae(errors, 0.5).tolist() == [[1, -2], [-1.5, -1]]
