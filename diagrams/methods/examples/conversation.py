"""One tiny conversation, through a toy chat template and into the SFT loss."""

import re
from collections.abc import Sequence

import numpy as np

from methods.algorithms.sft import token_losses
from methods.arrays import Flags, Floats

Message = tuple[str, str]  # a role, and its content

USER, ASSISTANT, END = "<user>", "<assistant>", "<end>"
VOCABULARY = (USER, ASSISTANT, END, "?", "It", "Sky", "blue", "color", "is")
CHAT = (("user", "Sky color?"), ("assistant", "It is blue"))
GREETING = (("user", "Hi"), ("assistant", "Hello"))

# An example model's probability of each token of CHAT after the first.
_CHANCES = (0.05, 0.15, 0.55, 0.7, 0.85, 0.45, 0.8, 0.25, 0.6)


def render(messages: Sequence[Message], ask: bool = False) -> list[str]:
    """The tokens of a conversation. `ask` opens a turn for the model to fill."""
    tokens = []
    for role, content in messages:
        tokens += [f"<{role}>", *re.findall(r"\w+|\S", content), END]
    return tokens + [ASSISTANT] * ask


def encode(tokens: Sequence[str]) -> list[int]:
    return [VOCABULARY.index(token) for token in tokens]


def scored(messages: Sequence[Message]) -> Flags:
    """True for what the assistant writes: its words and its end token, but not its role token."""
    flags = []
    for role, content in messages:
        flags += [False] + [role == "assistant"] * (len(render([(role, content)])) - 1)
    return np.array(flags)


def predictions() -> Floats:
    """Example next-token distributions for CHAT, a row for each token but the last."""
    rng, rows = np.random.default_rng(2), []
    for target, chance in zip(encode(render(CHAT))[1:], _CHANCES, strict=True):
        others = (1 - chance) * rng.dirichlet(np.ones(len(VOCABULARY) - 1))
        rows.append(np.insert(others, target, chance))
    return np.array(rows)


def sft_loss(probabilities: Floats, messages: Sequence[Message]) -> float:
    return float(token_losses(probabilities, encode(render(messages)))[scored(messages)[1:]].mean())
