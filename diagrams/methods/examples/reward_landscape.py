"""Many policies climbing one reward landscape, by the policy gradient with a group baseline.

An action is a point of the plane, and a policy is a Gaussian around its mean.
"""

import numpy as np

from methods.arrays import Floats

# The x, y, width and height of each hill. A pit has a negative height.
HILLS = np.array(
    [
        [0.70, 0.80, 0.20, 1.00],
        [0.22, 0.62, 0.11, 0.42],
        [0.84, 0.33, 0.085, 0.27],
        [0.47, 0.36, 0.10, -0.22],
        [0.12, 0.22, 0.09, -0.12],
        [0.62, 0.78, 0.55, 0.90],
    ]
)
SPREAD = 0.02


def reward(actions: Floats) -> Floats:
    distances = ((actions[..., None, :] - HILLS[:, :2]) ** 2).sum(axis=-1)
    return np.asarray(np.exp(-distances / (2 * HILLS[:, 2] ** 2)) @ HILLS[:, 3])


def gradient(means: Floats, group: int, rng: np.random.Generator) -> Floats:
    """Each policy's estimate of its gradient, from the rewards of a group of sampled actions."""
    noise = rng.standard_normal((len(means), group, 2))
    rewards = reward(means[:, None] + SPREAD * noise)
    advantages = rewards - rewards.mean(axis=1, keepdims=True)
    return np.asarray((advantages[..., None] * noise).sum(axis=1) / ((group - 1) * SPREAD))


def climb(
    starts: Floats, steps: int, alpha: float = 3e-4, momentum: float = 0.88, group: int = 32
) -> Floats:
    """The mean of each policy after each update, indexed by policy, update and coordinate."""
    rng, path, velocity = np.random.default_rng(0), [starts], np.zeros_like(starts)
    for _ in range(steps):
        velocity = momentum * velocity + gradient(path[-1], group, rng)
        path.append(path[-1] + alpha * velocity)
    return np.stack(path, axis=1)
