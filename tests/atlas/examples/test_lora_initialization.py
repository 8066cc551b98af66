import numpy as np
import pytest
from methods.algorithms.lora import Adapter
from methods.examples import lora_initialization

RANDOM = np.random.default_rng(0)
WANTED, B, A = RANDOM.normal(size=(4, 4)), RANDOM.normal(size=(4, 2)), RANDOM.normal(size=(2, 4))


def test_gradients_match_finite_differences():
    def loss(b, a):
        return lora_initialization.loss(Adapter(b, a, 0.5), WANTED)

    for_b, for_a = lora_initialization.gradients(Adapter(B, A, 0.5), WANTED)
    db, da = 1e-6 * RANDOM.normal(size=B.shape), 1e-6 * RANDOM.normal(size=A.shape)
    assert loss(B + db, A) - loss(B - db, A) == pytest.approx(2 * (for_b * db).sum())
    assert loss(B, A + da) - loss(B, A - da) == pytest.approx(2 * (for_a * da).sum())


def test_a_waits_one_step_for_b():
    _, first, second = lora_initialization.descend(Adapter(0 * B, A), WANTED, 0.1, 2)
    assert first.b.any()
    assert (first.a == A).all()
    assert (second.a != A).any()


def test_two_zero_factors_never_learn_and_one_reaches_the_best_rank_two_fit():
    def final_loss(a):
        path = lora_initialization.descend(
            Adapter(np.zeros((len(WANTED), 2)), a), WANTED, 0.05, 1500
        )
        return lora_initialization.loss(path[-1], WANTED)

    a = np.random.default_rng(0).normal(size=(2, WANTED.shape[1]))
    assert final_loss(0 * a) == pytest.approx((WANTED**2).sum() / 2)
    best = (np.linalg.svd(WANTED, compute_uv=False)[2:] ** 2).sum() / 2
    assert final_loss(a) == pytest.approx(best)


@pytest.mark.parametrize("rank", [1, 16, 64])
def test_the_first_gradient_is_the_scale_times_the_root_of_the_rank(rank):
    assert lora_initialization.first_gradient(rank, 0.5, 20) == pytest.approx(
        0.5 * rank**0.5, rel=0.08
    )
