import numpy as np
from methods.examples.offline_log import outcomes


def test_the_penalty_promises_less_and_earns_more():
    (promised, earned), (modest, kept) = (np.mean(outcomes(k, 100), axis=1) for k in (0, 0.03))
    assert earned < kept
    assert modest < 1 < promised
