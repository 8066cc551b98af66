import pytest
from methods.examples import fine_tuning_costs as tuning_costs
from methods.examples.published_models import LLAMA2_7B, LLAMA3_8B


def test_trained_parameters_follow_from_the_shapes():
    assert tuning_costs.low_rank(LLAMA2_7B, 16) == 32 * 16 * (4 * 8192 + 3 * (4096 + 11008))
    assert tuning_costs.low_rank(LLAMA3_8B, 16) == 32 * 16 * (2 * 8192 + 2 * 5120 + 3 * 18432)
    assert tuning_costs.adapters(LLAMA2_7B, 64) == 64 * (4097 * 64 + 65 * 4096)
    assert tuning_costs.soft_prompt(LLAMA2_7B, 20) == 81_920


def test_all_blocks_leave_only_the_tables_and_the_last_norm():
    assert tuning_costs.last_blocks(LLAMA2_7B, 32) == 6_738_415_616 - 2 * 32_000 * 4096 - 4096


def test_a_prefix_is_as_large_as_the_cache_of_as_many_tokens():
    assert 2 * tuning_costs.prefix(LLAMA2_7B, 20) == 20 * 512 * 1024


def test_memory():
    memory = tuning_costs.memory(LLAMA2_7B)
    assert sum(memory["full"]) == pytest.approx(16 * 6.738415616)
    assert memory["lora"][1:] == memory["qlora"][1:]
    assert memory["qlora"][0] == pytest.approx(6.476 * 4.127 / 8 + 0.2624 * 2, abs=1e-3)
