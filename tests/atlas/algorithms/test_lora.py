import numpy as np
import pytest
from methods.algorithms.lora import Adapter, trained_parameters

RNG = np.random.default_rng(0)
ADAPTER = Adapter(RNG.normal(size=(6, 2)), RNG.normal(size=(2, 8)), scale=2)
WEIGHT, HIDDEN = RNG.normal(size=(6, 8)), RNG.normal(size=8)


def test_merging_keeps_the_output():
    assert ADAPTER.merged(WEIGHT) @ HIDDEN == pytest.approx(ADAPTER.forward(WEIGHT, HIDDEN))


def test_the_update_moves_every_weight_but_has_low_rank():
    assert ADAPTER.update.all()
    assert np.linalg.matrix_rank(ADAPTER.update) == 2


def test_parameter_counts():
    assert trained_parameters(6, 8, 2) == ADAPTER.a.size + ADAPTER.b.size
    assert trained_parameters(4096, 4096, 8) == 65_536
    assert trained_parameters(4096, 4096, 2048) == 4096**2
