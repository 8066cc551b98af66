"""Low-rank adaptation (LoRA): freeze a matrix, and train the product of two thin ones beside it.

W' = W + scale * B A
"""

from dataclasses import dataclass

from methods.arrays import Floats


@dataclass(frozen=True)
class Adapter:
    """`b` is outputs by rank, and `a` rank by inputs. The paper's `scale` is alpha / rank."""

    b: Floats
    a: Floats
    scale: float = 1

    @property
    def update(self) -> Floats:
        return self.scale * self.b @ self.a

    def forward(self, weight: Floats, hidden: Floats) -> Floats:
        """The adapted layer as it runs in training, without ever forming the update."""
        return weight @ hidden + self.scale * self.b @ (self.a @ hidden)

    def merged(self, weight: Floats) -> Floats:
        return weight + self.update


def trained_parameters(outputs: int, inputs: int, rank: int) -> int:
    return rank * (outputs + inputs)
