from dataclasses import replace

import numpy as np
import pytest
from methods.examples.toy_layers import random_experts
from methods.examples.toy_model import HIDDEN
from methods.probability import softmax


def test_gates_equal_a_full_softmax_cut_to_two_and_renormalized():
    layer = random_experts()
    full = softmax(HIDDEN @ layer.router)
    kept = np.where(full >= np.sort(full)[:, [-2]], full, 0)
    assert layer.gates(HIDDEN) == pytest.approx(kept / kept.sum(axis=1, keepdims=True))


def test_skipped_experts_do_not_matter_and_equal_experts_act_as_one():
    layer, hidden = random_experts(), HIDDEN[-1]
    broken = np.where(layer.gates(hidden)[:, None, None] > 0, layer.up, np.nan)
    assert replace(layer, up=broken).forward(hidden) == pytest.approx(layer.forward(hidden))
    same = replace(layer, up=layer.up[[0] * 8], down=layer.down[[0] * 8])
    assert same.forward(hidden) == pytest.approx(layer.expert(0, hidden))
