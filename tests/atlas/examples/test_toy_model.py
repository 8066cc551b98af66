from collections import Counter

import numpy as np
import pytest
from drawing.answer_tree import ANSWERS
from methods.algorithms.beam_search import beam_search
from methods.algorithms.sampling import sample
from methods.examples import toy_layers
from methods.examples.toy_model import LENGTH, next_tokens, probability

EVERY_ANSWER = list(beam_search(next_tokens, LENGTH, 27)[-1].scores)
DRAWS = 6000
CHI_SQUARE_LIMIT = 54.05  # Exceeded once in a thousand times, with 26 degrees of freedom.


def search(width):
    return beam_search(next_tokens, LENGTH, width)


def chi_square(answers):
    counts = Counter(answers)
    expected = {answer: len(answers) * probability(answer) for answer in EVERY_ANSWER}
    return sum((counts[answer] - mean) ** 2 / mean for answer, mean in expected.items())


def test_the_toy_model_is_a_distribution_at_every_depth():
    for found in search(27):
        assert sum(map(probability, found.scores)) == pytest.approx(1)
        assert np.exp(list(found.scores.values())) == pytest.approx(
            [*map(probability, found.scores)]
        )


def test_the_drawn_tree_keeps_each_family_together():
    for size in (1, 2):
        prefixes = [answer[:size] for answer in ANSWERS]
        assert prefixes == sorted(prefixes, key=prefixes.index)


def test_the_output_layer_gives_the_probabilities_that_are_decoded():
    expected = {"cat": 0, "knew": 0} | next_tokens()
    assert toy_layers.predict() == pytest.approx(expected, abs=2e-4)


def test_sampling_token_by_token_samples_whole_answers():
    uniforms = np.random.default_rng(0).random((DRAWS, LENGTH))
    assert chi_square([sample(next_tokens, row) for row in uniforms]) < CHI_SQUARE_LIMIT
