import numpy as np
import pytest
from atlas.numerics import numeric_gradient
from methods.environments.lane_keeping import LANES
from methods.examples import imitation

MIDDLE = abs(LANES) <= 1


def test_dagger_makes_mistakes_linear_and_cloning_stays_under_the_quadratic_bound():
    steps, repaired = np.arange(41), imitation.learner(imitation.dagger(MIDDLE, 40, 20, seed=1))
    assert imitation.mistakes(repaired, 40) == pytest.approx(imitation.ERROR * steps)
    cloned = imitation.mistakes(imitation.learner(MIDDLE), 40)
    assert (np.diff(cloned, 2) > -1e-12).all()
    assert 2 * imitation.ERROR * 40 < cloned[-1] < imitation.ERROR * 40**2


def test_the_discriminator_maximizes_its_likelihood():
    expert, learner = np.array([0.7, 0.3]), np.array([0.4, 0.6])
    best = imitation.discriminator(expert, learner)
    slope = numeric_gradient(lambda d: expert @ np.log(d) + learner @ np.log(1 - d), best)
    assert slope == pytest.approx(0, abs=1e-6)
