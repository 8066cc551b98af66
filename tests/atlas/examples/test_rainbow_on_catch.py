import numpy as np
import pytest
from methods.examples import rainbow_on_catch as rainbow


def test_the_rainbow_example_shows_each_change_at_work():
    later = rainbow.TARGET_LATER @ rainbow.ATOMS
    assert later.argmax() != rainbow.PICK
    assert pytest.approx(np.array([6, 4, 2, 1]) / 13) == rainbow.REPLAY
    assert len(set(rainbow.noisy_values(3).argmax(axis=1))) > 1
    assert [move.reward for move in rainbow.STRETCHES] == pytest.approx([0, 0, 0.81])
