import numpy as np
import pytest
from methods.algorithms.scaling_law import compute
from methods.examples.published_models import CHINCHILLA, PRINTED, REFIT


@pytest.mark.parametrize("law", [PRINTED, REFIT])
def test_the_best_size_is_the_bottom_of_the_valley(law):
    sizes = np.geomspace(1e7, 1e12, 20_001)
    assert sizes[law.loss(1e21, sizes).argmin()] == pytest.approx(law.best_size(1e21), rel=1e-3)


def test_only_the_refit_recommends_chinchilla():
    budget = compute(*CHINCHILLA)
    assert REFIT.best_size(budget) == pytest.approx(70e9, rel=0.05)
    assert PRINTED.tokens_per_parameter(budget) > 4 * 20
