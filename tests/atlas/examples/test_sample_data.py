import pytest
from methods.examples.sample_data import source_shares


def test_a_cap_limits_only_the_large_sources():
    assert source_shares([1, 9]) == pytest.approx([0.1, 0.9])
    assert source_shares([1, 9], cap=3) == pytest.approx([0.25, 0.75])
