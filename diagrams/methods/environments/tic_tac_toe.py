"""Tic-tac-toe. A board is nine characters, row by row, and X moves first."""

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def play(board: str, square: int) -> str:
    mark = "X" if board.count("X") == board.count("O") else "O"
    return board[:square] + mark + board[square + 1 :]


def winning_line(board: str) -> tuple[int, ...]:
    return next((ln for ln in LINES if {board[i] for i in ln} in ({"X"}, {"O"})), ())


def result(board: str) -> int | None:
    """The outcome for the player to move, or None while the game goes on."""
    if winning_line(board):
        return -1
    return None if "." in board else 0
