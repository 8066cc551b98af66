import numpy as np
import pytest
from methods.environments.tiny_language import REFERENCE, SCORES
from methods.examples.rejection_sampling import fine_tune, scored_rounds, train
from methods.examples.reward_model import CHOSEN, REJECTED


def test_each_group_keeps_one_answer_and_none_scores_higher():
    scores, kept = scored_rounds(0, 4, 3)
    assert (kept.sum(axis=-1) == 1).all()
    assert scores[kept] == pytest.approx(scores.max(axis=-1).ravel())


def test_the_sampled_scores_follow_the_exact_means_of_the_same_run():
    scores, _ = scored_rounds(0, 4, 4)
    assert scores.mean(axis=(1, 2)) == pytest.approx(train(0, 4, 3), abs=0.25)


def test_fine_tuning_converges_to_the_frequencies_of_the_kept_words():
    policy = fine_tune(REFERENCE, np.array([CHOSEN, CHOSEN, CHOSEN, REJECTED]), steps=500)
    assert policy[0] == pytest.approx([0.75, 0.25, 0], abs=0.01)


def test_without_a_choice_there_is_no_gain():
    assert np.mean([np.diff(train(seed, 1, 1)) for seed in range(100)]) == pytest.approx(
        0, abs=0.04
    )


def test_more_tries_climb_faster_toward_the_best_answer():
    few, many = (train(0, tries, 8) for tries in (2, 16))
    assert few[0] < few[-1] < many[-1] < SCORES.max(axis=1).sum()
