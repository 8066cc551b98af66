"""Monte Carlo tree search (MCTS): select, expand, simulate and back up, many times over.

    UCT:   mean reward + c * sqrt(log(N(parent)) / N(child))
    PUCT:  mean value + c * prior * sqrt(N(parent)) / (1 + N(child))

`search` uses UCT, for one player and a reward at the end. AlphaGo Zero selects by PUCT.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import log, sqrt
from random import Random
from typing import NamedTuple, Protocol

import numpy as np

from methods.arrays import Floats
from methods.environments.mdp import Moves


class Problem(Protocol):
    def actions(self, state: Moves) -> Sequence[str]:
        """The legal moves, which are none at the end."""

    def reward(self, state: Moves) -> float:
        """The score of a finished state."""


@dataclass(frozen=True)
class Node:
    visits: int = 0
    total: float = 0

    @property
    def mean(self) -> float:
        return self.total / self.visits


Tree = dict[Moves, Node]


class Iteration(NamedTuple):
    selected: Moves
    expanded: Moves
    """The new node, or the selected one if that is a finished state."""
    finished: Moves
    reward: float
    tree: Tree
    """The tree after the backup."""


def children(problem: Problem, state: Moves) -> list[Moves]:
    return [(*state, action) for action in problem.actions(state)]


def ancestry(state: Moves) -> list[Moves]:
    """The states from the root down to this one."""
    return [state[:depth] for depth in range(len(state) + 1)]


def uct_bonus(tree: Tree, state: Moves, exploration: float) -> float:
    """The exploration term, which is large for a node with few of its parent's visits."""
    return exploration * sqrt(log(tree[state[:-1]].visits) / tree[state].visits)


def puct(totals: Floats, visits: Floats, priors: Floats, exploration: float) -> Floats:
    """The score of each move, from its summed values, its visits and a network's prior."""
    bonus = exploration * priors * np.sqrt(max(visits.sum(), 1)) / (1 + visits)
    return np.asarray(totals / np.maximum(visits, 1) + bonus)


def select(problem: Problem, tree: Tree, exploration: float) -> Moves:
    """Follow the best score down to a node with an untried move. The first move wins a tie."""
    state: Moves = ()
    while (options := children(problem, state)) and all(child in tree for child in options):
        state = max(options, key=lambda s: tree[s].mean + uct_bonus(tree, s, exploration))
    return state


def expand(problem: Problem, tree: Tree, state: Moves, rng: Random) -> Moves:
    untried = [child for child in children(problem, state) if child not in tree]
    return rng.choice(untried) if untried else state


def simulate(problem: Problem, state: Moves, rng: Random) -> Moves:
    while options := children(problem, state):
        state = rng.choice(options)
    return state


def back_up(tree: Tree, state: Moves, reward: float) -> Tree:
    """A new tree, in which the node and its ancestors have counted this reward."""
    path = {above: tree.get(above, Node()) for above in ancestry(state)}
    return tree | {s: Node(node.visits + 1, node.total + reward) for s, node in path.items()}


def search(problem: Problem, iterations: int, exploration: float, seed: int) -> Iterator[Iteration]:
    rng = Random(seed)
    tree: Tree = {(): Node()}
    for _ in range(iterations):
        selected = select(problem, tree, exploration)
        expanded = expand(problem, tree, selected, rng)
        finished = simulate(problem, expanded, rng)
        reward = problem.reward(finished)
        tree = back_up(tree, expanded, reward)
        yield Iteration(selected, expanded, finished, reward, tree)


def most_visited(problem: Problem, tree: Tree) -> Moves:
    """The line that the search recommends, as deep as the tree goes."""
    state: Moves = ()
    while options := [child for child in children(problem, state) if child in tree]:
        state = max(options, key=lambda child: tree[child].visits)
    return state
