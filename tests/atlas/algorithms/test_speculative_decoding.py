from collections import Counter

import numpy as np
import pytest
from methods.algorithms import speculative_decoding as speculative
from methods.algorithms.beam_search import beam_search
from methods.examples.toy_model import LENGTH, draft_tokens, next_tokens, probability

EVERY_ANSWER = list(beam_search(next_tokens, LENGTH, 27)[-1].scores)
DRAWS = 6000
CHI_SQUARE_LIMIT = 54.05  # Exceeded once in a thousand times, with 26 degrees of freedom.


def chi_square(answers):
    counts = Counter(answers)
    expected = {answer: len(answers) * probability(answer) for answer in EVERY_ANSWER}
    return sum((counts[answer] - mean) ** 2 / mean for answer, mean in expected.items())


def speculated(ahead):
    rng, draft = np.random.default_rng(0), draft_tokens
    return [speculative.decode(next_tokens, draft, ahead, LENGTH, rng)[0] for _ in range(DRAWS)]


def test_accepted_and_redrawn_mass_add_up_to_the_target():
    for prefix in {answer[:t] for answer in EVERY_ANSWER for t in range(LENGTH)}:
        p, q = next_tokens(prefix), draft_tokens(prefix)
        kept = {token: q[token] * speculative.acceptance(p, q, token) for token in q}
        redrawn = speculative.residual(p, q)
        total = {token: kept[token] + (1 - sum(kept.values())) * redrawn[token] for token in p}
        assert total == pytest.approx(p)


@pytest.mark.parametrize("ahead", [1, 2, 3])
def test_speculative_decoding_keeps_the_target_distribution(ahead):
    assert chi_square(speculated(ahead)) < CHI_SQUARE_LIMIT


def test_redrawing_from_the_target_itself_does_not(monkeypatch):
    monkeypatch.setattr("methods.algorithms.speculative_decoding.residual", lambda p, q: p)
    assert chi_square(speculated(3)) > 3 * CHI_SQUARE_LIMIT


def test_a_perfect_draft_yields_one_token_more_than_it_drafts():
    answer, passes = speculative.decode(next_tokens, next_tokens, 2, 3, np.random.default_rng(0))
    assert (len(answer), passes) == (3, 1)
