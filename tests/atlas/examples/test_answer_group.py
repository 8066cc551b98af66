import numpy as np
import pytest
from methods.examples.answer_group import SLIP, VALUES, critic_advantages


def test_lambda_zero_gives_the_td_errors():
    assert critic_advantages(VALUES, 0, 0) == pytest.approx([0.3, 0, -0.6, -0.06, -0.04])


def test_lambda_one_gives_the_reward_minus_the_value_and_blames_the_first_token():
    assert critic_advantages(VALUES, 1, 1) == pytest.approx(1 - np.array(VALUES))
    assert critic_advantages(VALUES, 0, 1)[0] < 0


def test_in_between_the_slip_is_blamed_most():
    advantages = critic_advantages(VALUES, 0, 0.5)
    assert advantages == pytest.approx([0.14, -0.32, -0.64, -0.08, -0.04])
    assert advantages.argmin() == SLIP
