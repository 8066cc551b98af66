import numpy as np
import pytest
from methods.algorithms.dpo import dpo_loss
from methods.algorithms.kl_penalty import optimal_policy
from methods.examples import dpo_optimum as toy


@pytest.mark.parametrize("beta", [0.2, 0.5, 2])
def test_the_optimum_scores_beta_log_z_and_no_policy_scores_more(beta):
    best = optimal_policy(toy.REFERENCE, toy.REWARDS, beta)
    policies = np.vstack([best, np.random.default_rng(0).dirichlet(np.ones(4), 500)])
    objective = policies @ toy.REWARDS - beta * toy.divergence(policies)
    assert objective.argmax() == 0
    assert objective[0] == pytest.approx(beta * np.log(toy.unnormalized_optimum(beta).sum()))


def test_dpo_on_split_votes_finds_the_closed_form():
    best = optimal_policy(toy.REFERENCE, toy.REWARDS, 0.5)
    assert toy.train(0.5, unanimous=False)[-1] == pytest.approx(best, abs=1e-4)


@pytest.mark.parametrize("beta", [0.5, 2])
def test_dpo_on_unanimous_votes_ends_at_the_best_answer_whatever_beta(beta):
    assert toy.train(beta, unanimous=True, steps=20_000)[-1, 0] > 0.85


def test_a_margin_moves_as_gradient_descent_on_two_logits_would_move_it():
    beta, rate, logits = 0.5, 2.0, np.array([-1.0, 3.0])

    def loss(z):
        return dpo_loss(beta * (z[0] - z[1]))

    slopes = np.array([(loss(logits + e) - loss(logits - e)) / 2e-6 for e in 1e-6 * np.eye(2)])
    chosen, rejected = logits - rate * slopes
    assert toy.margin_paths([-2], beta, rate, 1)[1, 0] == pytest.approx(beta * (chosen - rejected))
