import pytest
from methods.environments import worn_machine


@pytest.mark.parametrize("service", [0, 0.5, 1])
def test_the_machine_earns_a_cycles_reward_over_its_length(service):
    good, worn = 1 / 0.3, 1 / (1 - 0.6 * (1 - service))
    broken = worn * 0.4 * (1 - service)
    earned = 3 * good + (2 - 3 * service) * worn - 10 * broken
    assert worn_machine.chain(service)[0].sum(axis=1) == pytest.approx(1)
    assert worn_machine.daily_reward(service) == pytest.approx(earned / (good + worn + broken))
