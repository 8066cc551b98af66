from itertools import product

import numpy as np
import pytest
from methods.environments.pegboard import PEGBOARD


@pytest.mark.parametrize("depth", [1, 2, 4])
def test_pegboard_targets_match_a_list_of_all_paths(depth):
    found = [PEGBOARD.rows[depth][sum(turns)] for turns in product((0, 1), repeat=depth)]
    assert PEGBOARD.expected_target(depth) == np.mean(found)
    assert PEGBOARD.sampled_targets(depth) == {t: found.count(t) / len(found) for t in found}
