import numpy as np
import pytest
from methods.algorithms import swiglu
from methods.examples.published_models import LLAMA2_7B
from methods.examples.toy_layers import SWIGLU_WEIGHTS
from methods.examples.toy_model import HIDDEN


def test_swiglu_gates_each_unit():
    stages = swiglu.swiglu(HIDDEN[1], *SWIGLU_WEIGHTS)
    assert stages.gate == pytest.approx(stages.logits * (1 + np.tanh(stages.logits / 2)) / 2)
    assert stages.units == pytest.approx([1.762, -1.462, 0, -2.858, -0.715, 0.538], abs=1e-3)
    assert swiglu.inner_width(LLAMA2_7B.width) == LLAMA2_7B.inner
