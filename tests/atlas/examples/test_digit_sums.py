import numpy as np
import pytest
from methods.examples import digit_sums as toy


def test_the_toy_models_gradients_match_finite_differences():
    rng = np.random.default_rng(0)
    own, shared, weights = (rng.normal(size=s) for s in [(1, 4, 3, 4), (1, 5, 4), (1, 4, 64)])
    along_own, along_shared = rng.normal(size=own.shape), rng.normal(size=shared.shape)

    def objective(h):
        chances = toy.answer_chances(toy.log_policy(own + h * along_own, shared + h * along_shared))
        assert chances.sum(axis=-1) == pytest.approx(1)
        return (weights * np.log(chances)).sum()

    for_own, for_shared = toy.gradients(toy.log_policy(own, shared), weights)
    slope = (for_own * along_own).sum() + (for_shared * along_shared).sum()
    assert slope == pytest.approx((objective(1e-5) - objective(-1e-5)) / 2e-5)


def test_the_toy_run_starts_at_chance():
    assert toy.train("RLOO", 1, 2, 0) == pytest.approx((3 + 10 + 10 + 3) / 4 / 64)


def test_the_toy_run_supports_what_its_plate_says():
    def final(method, alpha, bonus=0):
        return toy.train(method, alpha, 30, 60, bonus)[:, -1].mean()

    assert final("GRPO", 2) > max(final("RLOO", 2), final("REINFORCE", 2)) + 0.1
    assert np.ptp([final("REINFORCE", 8), final("RLOO", 8), final("GRPO", 4)]) < 0.06
    assert final("REINFORCE", 8, 1) < final("REINFORCE", 8) - 0.2
    for method in ("RLOO", "GRPO"):
        assert final(method, 4, 1) == pytest.approx(final(method, 4))
