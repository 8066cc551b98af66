import numpy as np
import pytest
from methods.environments.catch import LEFT, STAY, exact_values
from methods.examples import dqn_on_catch as dqn


def test_targets_bootstrap_except_at_the_end():
    network = dqn.trained()
    first, *_, last = dqn.play(network)
    expected = [0.9 * network.values(first.after).max(), 1]
    assert dqn.targets(network, [first, last]) == pytest.approx(expected)


def test_the_gradient_matches_finite_differences():
    early, random = dqn.train(0)[dqn.EARLY], np.random.default_rng(0)
    batch = early.buffer[:20]
    wanted = dqn.targets(early.target, batch)
    way = [random.normal(size=layer.shape) for layer in early.online]

    def loss(h):
        moved = dqn.Network(*(w + h * d for w, d in zip(early.online, way, strict=True)))
        return np.mean(([moved.values(m.state)[m.action] for m in batch] - wanted) ** 2) / 2

    slopes = zip(dqn.gradient(early.online, batch, wanted), way, strict=True)
    along = sum((slope * d).sum() for slope, d in slopes)
    assert along == pytest.approx((loss(1e-7) - loss(-1e-7)) / 2e-7, rel=1e-5)


def test_the_target_network_is_the_last_copy():
    before, after = dqn.train(0)[3:5]
    assert after.target is before.online


@pytest.mark.parametrize("seed", dqn.SEEDS)
def test_training_learns_to_catch_every_ball(seed):
    history = dqn.train(seed)
    assert dqn.catch_rate(history[0].online) < 0.5
    assert dqn.catch_rate(history[-1].online) == 1


def test_the_example_is_the_story_that_the_plates_tell():
    network = dqn.trained()
    game = dqn.play(network)
    followed = game[1]
    assert followed.action == LEFT
    assert followed in dqn.train(0)[dqn.EARLY].buffer
    best = [network.values(move.state).max() for move in game]
    assert best == pytest.approx([0.729, 0.81, 0.9, 1], abs=0.05)
    assert network.values(followed.state)[STAY] < 0 < exact_values(followed.state)[STAY]


def test_the_atari_network_layer_by_layer():
    layers = 20 * 20 * 32 * 256, 9 * 9 * 64 * 512, 7 * 7 * 64 * 576, 3136 * 512
    assert dqn.atari_multiplications() == (sum(layers), 512)
