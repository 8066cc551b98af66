import numpy as np
import pytest
from methods.algorithms.checkpointing import checkpointed, keep_all
from methods.examples import training_memory
from methods.examples.published_models import LLAMA2_7B
from methods.examples.shared_trunk import Heads

RANDOM = np.random.default_rng(0)
HEADS, HIDDEN = Heads(RANDOM.normal(size=(3, 4)), RANDOM.normal(size=4)), RANDOM.random(4)


@pytest.mark.parametrize(
    ("method", "trained", "frozen"),
    [
        ("sft", 1, 0),
        ("orpo", 1, 0),
        ("kto", 1, 1),
        ("dpo", 1, 1),
        ("ipo", 1, 1),
        ("grpo", 1, 2),
        ("ppo", 2, 2),
    ],
)
def test_memory_is_sixteen_bytes_if_trained_and_two_if_frozen(method, trained, frozen):
    total = sum(training_memory.models(method).values())
    assert total == pytest.approx(6.738 * (16 * trained + 2 * frozen), rel=1e-3)
    policy = training_memory.models(method)["policy"]
    assert policy == pytest.approx(6.738 * sum(training_memory.BYTES.values()), rel=1e-3)
    assert training_memory.is_on_policy(method) == (method in {"grpo", "ppo"})


def test_memory_in_copies_of_the_model():
    copy = 2 * 6_738_415_616 / 1e9
    assert training_memory.ADAPTER == 2**24
    assert training_memory.full_memory() == pytest.approx(18 * copy)
    assert training_memory.adapted_memory(1) == pytest.approx(copy + 34 * 2**24 / 1e9)
    assert training_memory.adapted_memory(4) - training_memory.adapted_memory(1) == pytest.approx(
        3 * copy
    )


def test_an_adapter_acts_as_a_side_path_around_the_base():
    base, (column, row) = np.arange(16.0).reshape(4, 4), HEADS.words[:2]
    side_path = column * (row @ HIDDEN)
    assert training_memory.adapted(base, column, row) @ HIDDEN == pytest.approx(
        base @ HIDDEN + side_path
    )


def test_activations_follow_the_published_estimate():
    assert training_memory.SAVED == {"input": 2, "attention": 11, "norm": 2, "feed_forward": 19}
    for ticks, units in [(keep_all(32), 34 * 32), (checkpointed(32, 1), 62 + 34)]:
        assert training_memory.activation_gigabytes(LLAMA2_7B, ticks) == pytest.approx(
            units * 4096**2 / 1e9
        )
