"""SwiGLU: a feed-forward network in which one projection gates another.

output = (silu(h W_gate) * (h W_up)) W_down
"""

import math
from dataclasses import dataclass

from methods.arrays import Floats
from methods.probability import sigmoid


def silu(z: Floats) -> Floats:
    return z * sigmoid(z)


@dataclass(frozen=True)
class Gated:
    logits: Floats
    gate: Floats
    content: Floats
    units: Floats
    output: Floats


def swiglu(hidden: Floats, w_gate: Floats, w_up: Floats, w_down: Floats) -> Gated:
    logits, content = hidden @ w_gate, hidden @ w_up
    units = silu(logits) * content
    return Gated(logits, silu(logits), content, units, units @ w_down)


def inner_width(width: int, multiple: int = 256) -> int:
    """Two thirds of the usual four widths, rounded up as Llama rounds it."""
    return multiple * math.ceil(8 * width / 3 / multiple)
