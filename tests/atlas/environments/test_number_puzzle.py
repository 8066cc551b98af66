from methods.environments.number_puzzle import NumberPuzzle

PUZZLE = NumberPuzzle()


def test_the_puzzle_pays_only_for_its_range():
    win, loss = ("+3", "+3", "+3", "×2", "×2", "+3"), ("×2",) * 6
    assert [PUZZLE.number(win), PUZZLE.number(loss)] == [43, 64]
    assert [PUZZLE.reward(win), PUZZLE.reward(loss)] == [1, 0]
    assert not PUZZLE.actions(win)
