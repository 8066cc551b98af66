from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from methods.algorithms import dynamic_programming as dp
from methods.environments import mdp
from methods.environments.gridworld import ACTIONS, Gridworld
from methods.environments.mazes import WINDY_GRID

WORLD, MDP = WINDY_GRID, WINDY_GRID.mdp()
ROUNDS = dp.policy_iteration(MDP, dp.constant_policy(MDP, ACTIONS.index("U")))
SWEEPS = dp.value_iteration(MDP)
JUMPS = {(0, 1): (10, (4, 1)), (0, 3): (5, (2, 3))}
JUMP_GRID = Gridworld(5, 5, 0.9, bump_reward=-1, jumps=JUMPS)
CORNER_GRID = Gridworld(4, 4, 1.0, exits={(0, 0): -1, (3, 3): -1}, step_reward=-1)


def test_the_five_by_five_grid_of_sutton_and_barto():
    mdp = JUMP_GRID.mdp()
    random, optimal = dp.evaluate(mdp, dp.random_policy(mdp)), dp.value_iteration(mdp)[-1]
    assert random[:5] == pytest.approx([3.3, 8.8, 4.4, 5.3, 1.5], abs=0.05)
    assert optimal[:5] == pytest.approx([22.0, 24.4, 22.0, 19.4, 17.5], abs=0.05)


def test_the_four_by_four_grid_of_sutton_and_barto():
    mdp = CORNER_GRID.mdp()
    assert dp.evaluate(mdp, dp.random_policy(mdp))[:4] == pytest.approx([0, -14, -20, -22])


def test_true_values_are_fixed_points_of_their_own_backup():
    policy = dp.random_policy(MDP)
    values = dp.evaluate(MDP, policy)
    assert dp.expectation_backup(MDP, values, policy) == pytest.approx(values)
    assert dp.optimality_backup(MDP, values) != pytest.approx(values)
    assert dp.optimality_backup(MDP, ROUNDS[-1][1]) == pytest.approx(ROUNDS[-1][1])


def test_policy_iteration_lowers_no_value_and_agrees_with_value_iteration():
    assert len(ROUNDS) == 5
    assert all((after >= before - 1e-9).all() for (_, before), (_, after) in pairwise(ROUNDS))
    assert ROUNDS[-1][1] == pytest.approx(SWEEPS[-1])


def test_improvement_keeps_an_action_that_ties_for_best():
    policy, q = np.array([[0.0, 1], [0, 1]]), np.array([[2.0, 2], [3, 2]])
    assert dp.improve(policy, q).tolist() == [[0, 1], [1, 0]]
    assert dp.greedy_policy(q).tolist() == [[0.5, 0.5], [1, 0]]


def test_each_sweep_shrinks_the_largest_error_by_the_discount():
    errors = np.abs(np.array(SWEEPS[:20]) - ROUNDS[-1][1]).max(axis=1)
    assert (errors[1:] <= MDP.discount * errors[:-1]).all()


def test_the_last_change_bounds_the_error_and_an_endless_reward_meets_the_bound():
    def errors_and_bounds(mdp):
        sweeps = np.array(dp.value_iteration(mdp))
        changes = np.abs(np.diff(sweeps[:21], axis=0)).max(axis=1)
        errors = np.abs(sweeps[1:21] - sweeps[-1]).max(axis=1)
        return errors, mdp.discount * changes / (1 - mdp.discount)

    errors, bounds = errors_and_bounds(MDP)
    assert (errors <= bounds).all()
    errors, bounds = errors_and_bounds(mdp.MDP(np.ones((1, 1, 1)), np.ones((1, 1)), 0.9))
    assert errors == pytest.approx(bounds)


def test_value_spreads_one_cell_a_sweep():
    for k in (1, 2, 3, 4):
        reached = [cell for cell, value in zip(WORLD.cells, SWEEPS[k], strict=True) if value > 0]
        assert max(row + 3 - column for row, column in reached) == k


def test_values_that_never_settle_are_an_error():
    with pytest.raises(ValueError, match="still change"):
        dp.value_iteration(replace(JUMP_GRID, discount=1).mdp(), limit=50)


def test_the_greedy_policy_is_optimal_before_the_values_are_right():
    greedy = [dp.greedy_policy(dp.action_values(MDP, values)) for values in SWEEPS[6:]]
    assert all(WORLD.arrows(policy) == WORLD.arrows(ROUNDS[-1][0]) for policy in greedy)
    assert np.abs(SWEEPS[6] - SWEEPS[-1]).max() > 3
