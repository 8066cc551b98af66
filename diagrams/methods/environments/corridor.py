"""Three cells that look alike, with the controls swapped in the second. A move costs 1."""

import numpy as np


def expected_return(right: float) -> float:
    """From the first cell, for a policy that presses "right" with this chance in every cell."""
    left = 1 - right
    moves = np.array([[left, right, 0], [right, 0, left], [0, left, 0]])
    return float(np.linalg.solve(np.eye(3) - moves, -np.ones(3))[0])
