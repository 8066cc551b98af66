import pytest
from methods.algorithms.mcts import Node, ancestry, most_visited, search, select, uct_bonus
from methods.environments.number_puzzle import NumberPuzzle

PUZZLE = NumberPuzzle()


def test_the_bonus_can_outweigh_a_better_mean():
    tree = {(): Node(8, 3), ("+3",): Node(3, 1), ("×2",): Node(5, 2)}
    assert uct_bonus(tree, ("+3",), 1) == pytest.approx(0.8326, abs=1e-4)
    assert select(PUZZLE, tree, 1) == ("+3",)
    assert select(PUZZLE, tree, 0) == ("×2",)


def test_an_iteration_changes_its_own_path_and_keeps_no_rollout():
    before = {(): Node()}
    for step in search(PUZZLE, 100, 1, seed=0):
        changed = {state for state in step.tree if step.tree[state] != before.get(state)}
        assert changed == set(ancestry(step.expanded))
        assert len(step.tree) - len(before) == (len(step.selected) < PUZZLE.length)
        assert step.tree[()] == Node(before[()].visits + 1, before[()].total + step.reward)
        before = step.tree


def test_search_nearly_always_recommends_a_win_without_building_the_whole_tree():
    trees = [list(search(PUZZLE, 100, 1, seed))[-1].tree for seed in range(30)]
    assert sum(PUZZLE.reward(most_visited(PUZZLE, tree)) for tree in trees) >= 27
    assert max(map(len, trees)) < 2**7 - 1
