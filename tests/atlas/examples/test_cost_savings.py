import pytest
from methods.examples import cost_savings as saved
from methods.examples.cost_savings import batching_schedule


def test_continuous_batching_fills_the_idle_slot():
    assert batching_schedule([3, 1, 2], 2, False) == [(0, 0, 3), (1, 0, 1), (0, 3, 5)]
    assert batching_schedule([3, 1, 2], 2, True) == [(0, 0, 3), (1, 0, 1), (1, 1, 3)]


def test_a_request_takes_whole_pages():
    assert saved.paged([1, 4, 5], 12, 4).sum(axis=1).tolist() == [4, 4, 8]


def test_a_shared_prefix_is_computed_once():
    assert saved.prefix_cached(3, 5, 2).sum(axis=0).tolist() == [1, 1, 3, 3, 3]


def test_with_a_cache_each_token_is_computed_once():
    paid, needed = saved.decoded(3, 4)
    assert paid.sum(axis=0).tolist() == [1] * 6
    assert needed.sum(axis=1).tolist() == [3, 4, 5, 6]


@pytest.mark.parametrize("name", saved.grids())
def test_every_technique_pays_a_proper_part_of_the_old_cost(name):
    paid, before = saved.grids()[name]
    assert 0 < paid.sum() < before.sum()
    assert before[paid].all()


@pytest.mark.parametrize(("load", "compute", "starts"), [(1, 2, [1, 3, 5]), (3, 1, [3, 6, 9])])
def test_the_slower_of_loading_and_computing_sets_the_pace(load, compute, starts):
    assert [begin for _, begin in saved.overlapped(3, load, compute)] == starts
