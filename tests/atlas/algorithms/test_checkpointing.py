import pytest
from methods.algorithms import checkpointing as steps


@pytest.mark.parametrize(
    "ticks",
    [steps.keep_all(7), steps.keep_nothing(7), *(steps.checkpointed(7, k) for k in (1, 3, 7))],
)
def test_a_schedule_uses_only_what_it_has_computed_and_kept(ticks):
    inputs, whole = {1}, set()
    for tick in ticks:
        assert tick.layer in (whole if tick.job == "B" else inputs)
        assert tick.inputs <= inputs
        assert tick.whole <= whole | {tick.layer}
        inputs, whole = set(tick.inputs | tick.whole), set(tick.whole)
        if tick.job != "B":
            inputs.add(tick.layer + 1)
    assert [tick.layer for tick in ticks if tick.job == "B"] == [7, 6, 5, 4, 3, 2, 1]


@pytest.mark.parametrize("every", [1, 2, 6, 12, 36])
def test_checkpoints_match_the_closed_forms(every):
    ticks = steps.checkpointed(36, every)
    assert steps.peak(ticks) == 36 / every + every - 1
    assert steps.compute(ticks) == pytest.approx(4 / 3)


def test_keeping_nothing_takes_quadratic_work_and_constant_memory():
    assert steps.compute(steps.keep_nothing(32)) == (3 * 32 + 32 * 33 / 2) / (3 * 32)
    assert steps.peak(steps.keep_nothing(32)) == steps.peak(steps.keep_nothing(4)) == 2
