from itertools import product

import numpy as np
import pytest
from methods.examples import muzero_corridor as muzero


def test_two_seeds_plan_alike_with_different_hidden_states():
    models, plans = [muzero.train(2000, seed) for seed in (0, 1)], list(product((0, 1), repeat=2))
    for model in models:
        returns = [muzero.plan_value(model, 0, plan)[1] for plan in plans]
        assert returns == pytest.approx(0.9 ** np.array([4, 3, 4, 2]), abs=0.03)
    first, second = (muzero.plan_value(model, 0, ())[0] for model in models)
    assert np.linalg.norm(first - second) > 1
