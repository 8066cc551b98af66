"""TD(lambda): move a value toward a mix of the n-step returns, with weights that fade by lambda.

    G(n)      = r[0] + ... + gamma^(n-1) * r[n-1] + gamma^n * V(s[n])
    G(lambda) = (1 - lambda) * sum over n of lambda^(n-1) * G(n)

Lambda 0 is one-step temporal-difference learning, and lambda 1 is Monte Carlo.
"""

import numpy as np

from methods.arrays import Floats


def n_step_terms(rewards: Floats, values: Floats, discount: float, n: int) -> Floats:
    """The discounted rewards of n steps, then the discounted value of the state reached."""
    n = min(n, len(rewards))
    return np.asarray(np.append(rewards[:n], values[n]) * discount ** np.arange(n + 1))


def lambda_weights(decay: float, steps: int) -> Floats:
    """The weights of the 1-step to the full return. The last takes all that remains."""
    powers = decay ** np.arange(steps, dtype=float)
    return np.append((1 - decay) * powers[:-1], powers[-1])


def running_estimates(targets: Floats, step_size: float, start: float = 0) -> Floats:
    """An estimate before each target, and after the last."""
    estimates = [start]
    for target in targets:
        estimates.append(estimates[-1] + step_size * (target - estimates[-1]))
    return np.array(estimates)
