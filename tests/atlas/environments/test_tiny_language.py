import numpy as np
import pytest
from methods.environments.tiny_language import REFERENCE, sample


def test_samples_follow_the_policy():
    answers = sample(REFERENCE, (20_000,), np.random.default_rng(0))
    assert np.eye(3)[answers].mean(axis=0) == pytest.approx(REFERENCE, abs=0.015)
