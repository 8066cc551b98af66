import numpy as np
import pytest
from methods.examples import preference_pair

START = [preference_pair.CHOSEN.policy, preference_pair.REJECTED.policy]


def test_pair_training_takes_a_softmax_step_and_shares_the_prefix():
    before, after = preference_pair.train(lambda chosen, _: -chosen, START, 0.3, 1)
    assert before == pytest.approx(np.array(START))
    canberra, sydney = np.exp(before[:, 2])
    chances = np.array([canberra, sydney, 1 - canberra - sydney])
    logits = np.log(chances) + 0.3 * ([1, 0, 0] - chances)
    assert after[:, 2] == pytest.approx((logits - np.logaddexp.reduce(logits))[:2])
    assert after[1, 0] == after[0, 0] > before[0, 0]
    assert after[1, 3] == pytest.approx(before[1, 3])
