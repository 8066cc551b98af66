from methods.environments.matrix_games import GAMES, equilibria


def test_the_pure_equilibria_of_the_three_games():
    found = [equilibria(game) for game in GAMES.values()]
    assert found == [[(0, 0), (1, 1)], [], [(1, 1)]]
