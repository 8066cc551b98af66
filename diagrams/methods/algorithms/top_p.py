"""Top-p (nucleus) and top-k sampling: drop the unlikely tokens before drawing one.

probability = p(token) / sum of p over the kept tokens, or 0 if the token is dropped
"""

import numpy as np

from methods.arrays import Floats
from methods.probability import normalized


def top_p(chances: Floats, p: float) -> Floats:
    """Keep the fewest tokens whose probabilities add up to at least p."""
    order = np.argsort(-chances, kind="stable")
    before = np.empty_like(chances)
    before[order] = np.r_[0, np.cumsum(chances[order])[:-1]]
    return normalized(chances * (before < p))


def top_k(chances: Floats, k: int) -> Floats:
    """Keep the k likeliest tokens, and any that tie with the last of them."""
    return normalized(chances * (chances >= np.sort(chances)[-min(k, len(chances))]))
