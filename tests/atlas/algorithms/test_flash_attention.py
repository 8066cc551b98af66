import pytest
from atlas.numerics import normal
from methods.algorithms.attention import attend
from methods.algorithms.flash_attention import attend_in_tiles


@pytest.mark.parametrize("tile", [1, 2, 3, 11, 16])
@pytest.mark.parametrize("scale", [1, 100])
def test_tiled_attention_equals_plain_attention(tile, scale):
    q, k, v = normal(3, 11, 4) * scale
    assert attend_in_tiles(q, k, v, tile) == pytest.approx(attend(q, k, v).output)
