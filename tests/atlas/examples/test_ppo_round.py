import numpy as np
import pytest
from atlas.noiseless_steps import reuse
from methods.examples import ppo_round as ppo
from methods.examples.ladder_gradients import CRITIC


def test_every_epoch_sees_each_sample_once():
    run = ppo.run_round(0, 8, 2, 3, 0.15)
    assert (np.sort(run.minibatches.reshape(3, 8)) == np.sort(run.batch)).all()


def test_nothing_is_clipped_at_first_and_the_last_epoch_changes_nothing():
    run = ppo.run_round(0, 8, 2, 3, 0.15)
    assert not run.clipped[0].any()
    assert run.clipped[-2:].all()
    assert run.policies[-1] == pytest.approx(run.policies[-3])


def test_one_minibatch_for_each_epoch_is_full_batch_ppo():
    run = ppo.run_round(0, 8, 1, 6, 0.15)
    assert run.policies[-1] == pytest.approx(reuse(np.bincount(run.batch) / 8, 0.15, 6, 0.2))


def test_the_loss_before_any_step():
    gains = np.array([1.125, -1.75, 4.5, 5, 4])
    expected = -gains.mean() + 0.5 * (gains**2).mean() - 0.01 * np.log(2)
    assert ppo.terms_after(0, 0.2).loss == pytest.approx(expected)


@pytest.mark.parametrize("logits", [[0.1, -0.2, 0.3], [0.9, 0.7, -0.8]])
def test_a_step_follows_the_loss_by_finite_differences(logits):
    start = np.concatenate([logits, CRITIC[:3]])
    slopes = [
        (ppo.terms(*np.split(start + h, 2)).loss - ppo.terms(*np.split(start - h, 2)).loss) / 2e-6
        for h in 1e-6 * np.eye(6)
    ]
    moved = np.concatenate(ppo.descend(*np.split(start, 2), alpha=1))
    assert start - moved == pytest.approx(slopes, abs=1e-6)
