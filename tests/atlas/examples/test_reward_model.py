import numpy as np
import pytest
from methods.algorithms.bradley_terry import comparison_loss
from methods.environments.tiny_language import SCORES, score
from methods.examples import reward_model as rm
from methods.examples.rlhf_ppo import example


def test_the_head_reads_the_running_examples_scores():
    assert rm.FOLLOWED.tolist() == example().first.answers.tolist()
    assert pytest.approx([0, 0.6, 0.1, 0.7, 0.9, 1.0]) == rm.HIDDEN @ rm.SCALAR_HEAD


def test_padding_does_not_change_the_score_at_the_last_real_token():
    batch = rm.padded([[0, 4, 6, 9], [0, 3]])
    read = rm.outputs(batch)[[0, 1], rm.last_real(batch != rm.PAD)]
    assert read == pytest.approx([score(rm.FOLLOWED), rm.outputs(rm.padded([[0, 3]]))[0, -1]])
    assert rm.outputs(batch)[1, -1] != pytest.approx(read[1])


def test_the_last_real_token_is_found_with_padding_on_either_side():
    assert rm.last_real(np.array([[1, 1, 0, 0], [0, 0, 1, 1]], bool)).tolist() == [1, 3]


def test_the_update_descends_the_loss_by_finite_differences():
    def loss(weights):
        return comparison_loss(score(rm.CHOSEN, weights), score(rm.REJECTED, weights))

    nudges = 1e-6 * np.eye(SCORES.size).reshape(-1, *SCORES.shape)
    slopes = np.array([(loss(SCORES + nudge) - loss(SCORES - nudge)) / 2e-6 for nudge in nudges])
    change = rm.update(SCORES, rm.CHOSEN, rm.REJECTED)
    assert change.ravel() == pytest.approx(-rm.RATE * slopes, abs=1e-7)


def test_training_recovers_the_judges_scores_up_to_a_shift():
    learned = rm.train(0, 4000)[500:].mean(axis=0)
    assert np.diff(learned) == pytest.approx(np.diff(SCORES), abs=0.25)


def test_agreement_counts_wins_and_half_of_the_ties():
    chosen = np.array([rm.CHOSEN, rm.CHOSEN, rm.CHOSEN, rm.REJECTED])
    rejected = np.array([rm.REJECTED, rm.REJECTED, rm.CHOSEN, rm.CHOSEN])
    assert rm.agreement(SCORES, chosen, rejected) == pytest.approx(2.5 / 4)
