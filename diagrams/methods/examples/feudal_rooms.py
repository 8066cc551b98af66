"""Two-level feudal Q-learning: a manager orders moves between rooms, and a worker makes them."""

from collections import defaultdict
from random import Random
from typing import NamedTuple

from methods.algorithms.exploration import draw_epsilon_greedy
from methods.algorithms.returns import discounted
from methods.environments.gridworld import ACTIONS, MOVES, Gridworld
from methods.environments.mdp import State, Transition

ROOM, START, GOAL, FIND = 3, (5, 0), (5, 8), "find"
WALLS = ((1, 1), (4, 1), (3, 3), (4, 3), (5, 3), (2, 4), (1, 4), (3, 6), (4, 7), (5, 6), (4, 6))
MAZE = Gridworld(6, 9, 0.95, {GOAL: 1}, WALLS)
ORDERS = (*ACTIONS, FIND)
STEP_SIZE, PATIENCE = 0.2, 20


class Assignment(NamedTuple):
    """One order, with the worker's moves and the reward that the manager paid for each."""

    order: str
    moves: list[Transition]
    pay: list[float]


def room(cell: State) -> State:
    return cell[0] // ROOM, cell[1] // ROOM


def obeyed(order: str, origin: State, cell: State) -> bool:
    if order == FIND:
        return cell == GOAL
    return room(cell) == (origin[0] + MOVES[order][0], origin[1] + MOVES[order][1])


class Hierarchy:
    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.manager: dict[State, list[float]] = defaultdict(lambda: [0.0] * len(ORDERS))
        self.worker: dict[tuple[State, str], list[float]] = defaultdict(lambda: [0.0] * len(MOVES))

    def work(self, cell: State, order: str, epsilon: float) -> Assignment:
        """Move until the room changes, the goal is found, or the manager's patience ends."""
        origin, assignment = room(cell), Assignment(order, [], [])
        for _ in range(PATIENCE):
            q = self.worker[cell, order]
            action = draw_epsilon_greedy(q, epsilon, self.rng)
            reward, reached = MAZE.move(cell, ACTIONS[action])
            pay = float(obeyed(order, origin, reached))
            over = reached == GOAL or room(reached) != origin
            ahead = 0 if over else max(self.worker[reached, order])
            q[action] += STEP_SIZE * (pay + MAZE.discount * ahead - q[action])
            assignment.moves.append(Transition(cell, ACTIONS[action], reward, reached))
            assignment.pay.append(pay)
            cell = reached
            if over:
                break
        return assignment

    def episode(self, cell: State, epsilon: float, limit: int = 30) -> list[Assignment]:
        """Both levels learn as they go. The manager learns only from orders that were obeyed."""
        assignments: list[Assignment] = []
        while cell != GOAL and len(assignments) < limit:
            q = self.manager[room(cell)]
            choice = draw_epsilon_greedy(q, epsilon, self.rng)
            assignments.append(assignment := self.work(cell, ORDERS[choice], epsilon))
            cell = assignment.moves[-1].next_state
            if assignment.pay[-1]:
                earned = discounted([move.reward for move in assignment.moves], MAZE.discount).sum()
                ahead = 0 if cell == GOAL else max(self.manager[room(cell)])
                target = earned + MAZE.discount ** len(assignment.moves) * ahead
                q[choice] += STEP_SIZE * (target - q[choice])
        return assignments


def train(episodes: int, seed: int) -> Hierarchy:
    """Episodes start in random cells, and exploration fades from always to never."""
    agent = Hierarchy(Random(seed))
    for done in range(episodes):
        agent.episode(agent.rng.choice(MAZE.open_cells), epsilon=1 - done / episodes)
    return agent
