from itertools import combinations

import numpy as np
import pytest
from methods.algorithms.top_p import top_k, top_p
from methods.examples.toy_model import FLAT, PEAKED, next_tokens

SHAPES = [np.array(list(chances.values())) for chances in (PEAKED, FLAT)]


@pytest.mark.parametrize(("wide", "prefix"), [(PEAKED, ("had",)), (FLAT, ("was",))])
def test_the_top_three_give_back_the_toy_model(wide, prefix):
    kept = dict(zip(wide, top_k(np.array(list(wide.values())), 3), strict=True))
    assert {token: p for token, p in kept.items() if p} == pytest.approx(next_tokens(prefix))


def test_top_k_keeps_ties_and_takes_any_order():
    assert top_k(np.array([0.2, 0.5, 0.1, 0.2]), 2) == pytest.approx(np.array([2, 5, 0, 2]) / 9)
    assert top_k(SHAPES[0], 99) == pytest.approx(SHAPES[0])


@pytest.mark.parametrize("chances", SHAPES)
@pytest.mark.parametrize("p", [0.05, 0.55, 0.9, 0.995])
def test_the_nucleus_is_the_smallest_set_that_reaches_p(chances, p):
    shuffled = np.random.default_rng(0).permutation(chances)
    size = next(n for n in range(1, 11) if max(map(sum, combinations(shuffled, n))) >= p)
    assert top_p(shuffled, p) == pytest.approx(top_k(shuffled, size))
