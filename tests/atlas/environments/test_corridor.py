import pytest
from methods.environments.corridor import expected_return


@pytest.mark.parametrize("p", [0.05, 0.3, 0.95])
def test_the_return_has_its_closed_form(p):
    assert expected_return(p) == pytest.approx((2 * p - 4) / (p * (1 - p)))


def test_the_best_policy_is_a_mixture():
    best = 2 - 2**0.5
    assert expected_return(best) == pytest.approx(-6 - 4 * 2**0.5)
    assert expected_return(best) > max(expected_return(best - 0.01), expected_return(best + 0.01))
