"""Chinchilla's scaling law: the loss of N parameters trained on D tokens, at a cost of 6 N D.

loss = floor + a / N^alpha + b / D^beta
"""

from dataclasses import dataclass

from methods.arrays import Floats


def compute(parameters: float, tokens: float) -> float:
    return 6 * parameters * tokens


def tokens_for(budget: Floats | float, parameters: Floats | float) -> Floats | float:
    return budget / (6 * parameters)


@dataclass(frozen=True)
class ScalingLaw:
    floor: float
    a: float
    alpha: float
    b: float
    beta: float

    def terms(self, budget: float, parameters: Floats | float) -> tuple[Floats | float, ...]:
        """The loss's term in the parameters, and its term in the tokens."""
        return self.a / parameters**self.alpha, self.b / tokens_for(budget, parameters) ** self.beta

    def loss(self, budget: float, parameters: Floats | float) -> Floats | float:
        return self.floor + sum(self.terms(budget, parameters))

    def best_size(self, budget: Floats | float) -> Floats | float:
        balance = self.alpha * self.a / (self.beta * self.b)
        return (balance * (budget / 6) ** self.beta) ** (1 / (self.alpha + self.beta))

    def tokens_per_parameter(self, budget: Floats | float) -> Floats | float:
        return tokens_for(budget, self.best_size(budget)) / self.best_size(budget)
