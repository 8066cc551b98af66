"""Learning from an expert: behavior cloning, DAgger and GAIL on the road, inverse RL on a field."""

import numpy as np

from methods.algorithms.inverse_rl import Task
from methods.arrays import Flags, Floats, Ints
from methods.environments.gridworld import Gridworld
from methods.environments.lane_keeping import EXPERT, LANES, STEERS, drive, occupancy

ERROR = 0.05  # How often a learner fails to copy a label.


def learner(labeled: Flags, error: float = ERROR) -> Floats:
    """Copy the expert in labeled lanes, but for a rate of `error`, and guess in the others."""
    copy = np.where(EXPERT > 0, 1 - error, error / (len(STEERS) - 1))
    return np.where(labeled[:, None], copy, 1 / len(STEERS))


def seen(drives: Ints) -> Flags:
    return np.isin(np.arange(len(LANES)), drives)


def dagger(labeled: Flags, steps: int, drives: int, seed: int) -> Flags:
    """One round: the learner drives, and the expert labels every lane that it reaches."""
    return labeled | seen(drive(learner(labeled), steps, drives, seed))


def mistakes(policy: Floats, steps: int) -> Floats:
    """The expected number of actions unlike the expert's, in drives of 0 to `steps` steps."""
    wrong = 1 - (policy * EXPERT).sum(axis=1)
    return np.cumsum(np.append(0, occupancy(policy, steps) @ wrong))


def discriminator(expert_share: Floats, learner_share: Floats) -> Floats:
    """The best classifier's (GAIL's) probability that a visit to each state is the expert's."""
    return expert_share / (expert_share + learner_share)


# A field with a prize in one corner and a pond in the middle. Episodes start anywhere.
FIELD = Gridworld(4, 5, 1.0)
HIDDEN_REWARD = np.array([[0.0, 0, 0, 0, 1], [0, 0, -1, -1, 0], [0, 0, -1, 0, 0], [0, 0, 0, 0, 0]])
WALK = Task(FIELD.mdp().transitions, np.full(HIDDEN_REWARD.size, 1 / HIDDEN_REWARD.size), horizon=8)
