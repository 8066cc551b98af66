import numpy as np
import pytest
from methods.environments import lane_keeping as road
from methods.examples.imitation import learner

MIDDLE = abs(road.LANES) <= 1


def test_the_expert_leaves_the_center_only_by_one_gust():
    assert road.occupancy(road.EXPERT, 9)[-1] == pytest.approx([0, 0, 0.15, 0.7, 0.15, 0, 0])


def test_sampled_drives_match_the_exact_occupancy():
    clone = learner(MIDDLE)
    shares = np.bincount(road.drive(clone, 19, 5000, seed=0)[:, -1]) / 5000
    assert shares == pytest.approx(road.occupancy(clone, 20)[-1], abs=0.02)
