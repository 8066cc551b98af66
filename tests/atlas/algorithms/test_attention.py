import numpy as np
import pytest
from methods.algorithms.attention import attend
from methods.examples.toy_model import HIDDEN, PROMPT, W_K, W_Q, W_V
from methods.probability import softmax

Q, K, V = HIDDEN @ W_Q, HIDDEN @ W_K, HIDDEN @ W_V


def test_it_looks_at_cat_and_lands_nearest_its_value():
    head, cat = attend(Q, K, V), PROMPT.index("cat")
    assert head.scores[-1, cat] == pytest.approx(4 / np.sqrt(2))
    assert head.weights[-1] == pytest.approx([0.04, 0.69, 0.17, 0.02, 0.08], abs=0.005)
    assert np.linalg.norm(V - head.output[-1], axis=1).argmin() == cat


def test_each_row_sums_to_one_over_the_past():
    assert np.tril(attend(Q, K, V).weights).sum(axis=1) == pytest.approx(1)


def test_later_tokens_change_nothing_unless_the_mask_comes_after_the_softmax():
    assert attend(Q[:3], K[:3], V[:3]).output == pytest.approx(attend(Q, K, V).output[:3])
    short, full = (np.tril(softmax(Q[:n] @ K[:n].T)) @ V[:n] for n in (3, 5))
    assert short != pytest.approx(full[:3])


def test_the_last_query_alone_gives_the_last_row():
    assert attend(Q[-1:], K, V).output == pytest.approx(attend(Q, K, V).output[-1:])
