"""Maximum causal entropy inverse RL: find the reward under which a soft policy acts as the expert.

With one reward for entering each state, the gradient of the demonstrations' likelihood is

    the expert's visits - the learner's visits
"""

from dataclasses import dataclass

import numpy as np

from methods.arrays import Floats


@dataclass(frozen=True)
class Task:
    """An MDP without its reward."""

    transitions: Floats
    start: Floats
    horizon: int


def soft_policies(task: Task, reward: Floats) -> tuple[Floats, Floats]:
    """The policy `[t, s, a]` that maximizes return plus entropy, and its values at the start."""
    values, policies = np.zeros(len(reward)), []
    for _ in range(task.horizon):
        q = task.transitions @ (reward + values)
        values = np.logaddexp.reduce(q, axis=1)
        policies.append(np.exp(q - values[:, None]))
    return np.array(policies[::-1]), values


def visits(task: Task, reward: Floats) -> Floats:
    """How often that policy is expected to enter each state in one episode."""
    here, total = task.start, np.zeros(len(reward))
    for policy in soft_policies(task, reward)[0]:
        here = np.einsum("s,sa,san->n", here, policy, task.transitions)
        total += here
    return total


def demonstrate(task: Task, reward: Floats, episodes: int, seed: int) -> Floats:
    """The mean visits of sampled episodes, which are shared evenly among the starts."""
    rng, total = np.random.default_rng(seed), np.zeros(len(reward))
    states = np.repeat(np.arange(len(reward)), np.rint(task.start * episodes).astype(int))
    for policy in soft_policies(task, reward)[0]:
        actions = rng.multinomial(1, policy[states]).argmax(axis=1)
        states = rng.multinomial(1, task.transitions[states, actions]).argmax(axis=1)
        total += np.bincount(states, minlength=len(reward))
    return total / len(states)


def recover(task: Task, shown: Floats, rounds: int, step_size: float) -> Floats:
    """From zero, raise the reward where the expert goes more often than the learner."""
    reward = np.zeros(len(shown))
    for _ in range(rounds):
        reward += step_size * (shown - visits(task, reward))
    return reward
