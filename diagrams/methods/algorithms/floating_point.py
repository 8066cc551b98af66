"""Floating-point formats, built from their bit fields.

value = 2^(exponent - bias) * (1 + fraction),  with even steps down to zero at exponent 0
"""

import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Format:
    name: str
    exponent: int
    mantissa: int
    reserved: int | None = None  # top codes that are not numbers; IEEE gives up a whole exponent

    @property
    def bias(self) -> int:
        return int(2 ** (self.exponent - 1)) - 1

    @property
    def top(self) -> int:
        """The code of the largest finite number."""
        reserved = 2**self.mantissa if self.reserved is None else self.reserved
        return int(2 ** (self.exponent + self.mantissa)) - 1 - reserved

    def decode(self, code: int) -> float:
        field, fraction = divmod(code, 2**self.mantissa)
        significand: float = (field > 0) + fraction / 2**self.mantissa
        return significand * 2.0 ** (max(field, 1) - self.bias)

    def encode(self, value: float) -> int:
        """The code nearest to a positive value. Ties go to even, and overflow saturates."""
        power = max(math.frexp(value)[1] - 1, 1 - self.bias)
        steps = round(value / 2.0 ** (power - self.mantissa))
        return min((power + self.bias - 1) * 2**self.mantissa + steps, self.top)

    def stored(self, value: float) -> float:
        return self.decode(self.encode(value))

    def bits(self, value: float) -> str:
        return format(self.encode(value), f"0{1 + self.exponent + self.mantissa}b")


FP32, BF16, FP16 = Format("FP32", 8, 23), Format("BF16", 8, 7), Format("FP16", 5, 10)
E5M2, E4M3 = Format("FP8 E5M2", 5, 2), Format("FP8 E4M3", 4, 3, reserved=1)
FP4 = Format("FP4", 2, 1, reserved=0)
