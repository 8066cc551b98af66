import numpy as np
import pytest
from methods.examples import learning_paradigms as signals


@pytest.mark.parametrize("seed", range(3))
def test_k_means_recovers_the_letters_without_their_names(seed):
    pictures, kinds = signals.pictures(each=3, seed=seed)
    groups = signals.k_means(pictures, 4)
    assert len(set(zip(kinds, groups, strict=True))) == len(set(groups)) == 4


def test_a_reward_of_zero_rules_out_one_answer_and_a_reward_of_one_the_rest():
    unsure = np.full(4, 0.25)
    assert signals.after_reward(unsure, 1, 0) == pytest.approx([1 / 3, 0, 1 / 3, 1 / 3])
    assert signals.after_reward(unsure, 1, 1).tolist() == [0, 1, 0, 0]


def test_the_right_answer_is_equally_likely_to_come_on_each_try():
    tries = [len(signals.try_until_paid(2, seed)) for seed in range(1000)]
    assert np.bincount(tries)[1:] / 1000 == pytest.approx([0.25] * 4, abs=0.04)
