import pytest
from methods.algorithms.dynamic_programming import value_iteration
from methods.examples import feudal_rooms as feudal


@pytest.mark.parametrize("seed", range(3))
def test_the_hierarchy_takes_a_shortest_path_in_five_orders(seed):
    errands = feudal.train(600, seed).episode(feudal.START, epsilon=0)
    best = value_iteration(feudal.MAZE.mdp())[-1][feudal.MAZE.index(feudal.START)]
    moves = sum(len(errand.moves) for errand in errands)
    assert feudal.MAZE.discount ** (moves - 1) == pytest.approx(best)
    assert [sum(errand.pay) for errand in errands] == [1] * 5
