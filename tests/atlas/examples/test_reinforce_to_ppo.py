import numpy as np
import pytest
from methods.environments.bandits import START
from methods.examples.reinforce_to_ppo import run, trust_region, updates
from methods.probability import kl_divergence


def test_each_repair_shows_on_other_seeds_than_the_plates():
    runs = {
        name: np.array([run(update, 25, 10, 2, seed) for seed in range(100, 140)])
        for name, update in updates(0.15, 50, 0.02, 0.2).items()
    }
    changes = {name: np.diff(rewards) for name, rewards in runs.items()}
    assert (changes["baseline"] < 0).mean() < (changes["reinforce"] < 0).mean() / 3
    for name in ("trpo", "ppo"):
        assert runs[name][:, -1].mean() > runs["baseline"][:, -1].mean() + 0.5
        assert changes["ratio"].min() < 3 * changes[name].min()


def test_the_boundary_lies_at_the_bound():
    assert kl_divergence(START, trust_region(START, 0.05)) == pytest.approx(0.05)
