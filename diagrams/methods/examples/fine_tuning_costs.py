"""What each kind of fine-tuning trains, and the memory that this takes, for a gated decoder."""

from methods.algorithms import lora, nf4
from methods.algorithms.parallelism import GRADIENT, OPTIMIZER, WEIGHT
from methods.examples.published_models import Decoder

# Example settings: LoRA's rank, an adapter's inner width, virtual tokens, and unfrozen blocks.
RANK, BOTTLENECK, VIRTUAL, LAST_BLOCKS = 16, 64, 20, 1


def last_blocks(model: Decoder, count: int = LAST_BLOCKS) -> int:
    return count * (model.attention + model.feed_forward + 2 * model.width)


def adapters(model: Decoder, bottleneck: int = BOTTLENECK) -> int:
    """Two in each block, each a projection down and one back up, with biases."""
    return 2 * model.layers * (2 * model.width * bottleneck + model.width + bottleneck)


def low_rank(model: Decoder, rank: int = RANK) -> int:
    """A pair of factors on each of a block's seven matrices."""
    outputs = 2 * [model.width] + 2 * [model.kv_heads * model.head_width] + 3 * [model.inner]
    return model.layers * sum(lora.trained_parameters(size, model.width, rank) for size in outputs)


def soft_prompt(model: Decoder, length: int = VIRTUAL) -> int:
    return length * model.width


def prefix(model: Decoder, length: int = VIRTUAL) -> int:
    return 2 * model.layers * length * model.kv_heads * model.head_width


def memory(model: Decoder, rank: int = RANK) -> dict[str, tuple[float, ...]]:
    """Gigabytes of frozen weights, of trained weights, and of gradients and optimizer state.

    QLoRA quantizes the blocks' matrices. Embeddings, norms and the output layer stay in 16 bits.
    """
    matrices = model.parts["attention"] + model.parts["feed_forward"]
    quantized = matrices * nf4.BITS / 8 + (model.parameters - matrices) * WEIGHT
    methods = {
        "full": (0, model.parameters),
        "lora": (model.parameters * WEIGHT, low_rank(model, rank)),
        "qlora": (quantized, low_rank(model, rank)),
    }
    return {
        name: (frozen / 1e9, trained * WEIGHT / 1e9, trained * (GRADIENT + OPTIMIZER) / 1e9)
        for name, (frozen, trained) in methods.items()
    }
