"""Integer quantization: store each weight as one of 2^bits evenly spaced levels.

code = round(weight / scale) + zero,  weight = scale * (code - zero)
"""

import numpy as np

from methods.arrays import Floats


def quantize(groups: Floats, bits: int) -> tuple[Floats, Floats, Floats]:
    """Codes, scales and zero points for each row. A row's range is widened to include zero."""
    low = np.minimum(groups.min(axis=-1, keepdims=True), 0)
    high = np.maximum(groups.max(axis=-1, keepdims=True), 0)
    scale = (high - low) / (2**bits - 1)
    zero = np.round(-low / scale)
    return np.clip(np.round(groups / scale) + zero, 0, 2**bits - 1), scale, zero


def rounding_error(weights: Floats, bits: int, group: int) -> float:
    """The root mean square error after quantizing in groups of this size."""
    groups = weights.reshape(-1, group)
    codes, scale, zero = quantize(groups, bits)
    return float(np.sqrt(np.mean((scale * (codes - zero) - groups) ** 2)))
