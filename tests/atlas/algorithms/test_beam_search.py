import pytest
from drawing.answer_tree import passes
from methods.algorithms.beam_search import beam_search
from methods.examples.toy_model import LENGTH, next_tokens, probability


def search(width):
    return beam_search(next_tokens, LENGTH, width)


def test_greedy_search_misses_the_answer_that_width_two_finds():
    greedy, beam, exhaustive = (search(width)[-1].beam[0] for width in (1, 2, 27))
    assert greedy == ("was", "not", "safe")
    assert beam == exhaustive == ("had", "been", "seen")
    assert (probability(greedy), probability(beam)) == pytest.approx((0.08, 0.168))


def test_the_lead_changes_and_then_both_survivors_share_a_parent():
    assert [[" ".join(prefix) for prefix in found.beam] for found in search(2)] == [
        ["was", "had"],
        ["had been", "was not"],
        ["had been seen", "had been fed"],
    ]


def test_pruning_can_lose_the_best_answer():
    def model(prefix):
        if not prefix:
            return {"a": 0.4, "b": 0.35, "c": 0.25}
        return {"x": 1.0} if prefix == ("c",) else {"x": 0.5, "y": 0.5}

    assert beam_search(model, 2, 3)[-1].beam[0] == ("c", "x")
    assert ("c", "x") not in beam_search(model, 2, 2)[-1].scores


@pytest.mark.parametrize(("width", "cost"), [(1, 3), (2, 5), (27, 13)])
def test_the_printed_cost_is_the_number_of_calls_to_the_model(width, cost):
    calls = []
    rounds = beam_search(lambda prefix: calls.append(prefix) or next_tokens(prefix), LENGTH, width)
    assert passes(rounds) == len(calls) == cost
