"""An episode with a calculator, and the mask that keeps the tool's tokens out of the loss."""

from collections.abc import Sequence
from typing import NamedTuple

from methods.examples.multiplication_steps import PRODUCT, QUESTION


class Turn(NamedTuple):
    tokens: list[str]
    by_policy: bool

    @property
    def mask(self) -> list[int]:
        return [int(self.by_policy)] * len(self.tokens)


# What an example policy writes in four episodes.
GROUP = [
    ["calc 17 x 23", "calc 17 * 23", "391 eos"],
    ["381 eos"],
    ["calc 17 * 23", "391 eos"],
    ["calc 17 * 32", "544 eos"],
]


def calculator(left: str, sign: str, right: str) -> str:
    return str(int(left) * int(right)) if sign == "*" else "error"


def episode(messages: Sequence[str]) -> list[Turn]:
    """The prompt, the policy's messages, and the calculator's reply to each call."""
    turns = [Turn(QUESTION.split(), False)]
    for tokens in map(str.split, messages):
        turns.append(Turn(tokens, True))
        if tokens[0] == "calc":
            turns.append(Turn([calculator(*tokens[1:])], False))
    return turns


def reward(turns: Sequence[Turn]) -> int:
    return int(turns[-1].tokens[0] == str(PRODUCT))
