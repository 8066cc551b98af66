import numpy as np
import pytest
from methods.algorithms.tf_idf import build_index, retrieve
from methods.examples.passage_retrieval import EXAMPLES

QUESTION, PASSAGES = EXAMPLES["en"]
INDEX = build_index(PASSAGES)
VECTORS = np.array([INDEX.embed(passage) for passage in PASSAGES])


def test_the_best_cosine_matches_its_closed_form():
    cat, other = np.log(5 / 3), np.log(5 / 2)
    cosine = np.sqrt((cat**2 + other**2) / (cat**2 + 2 * other**2))
    assert VECTORS[0] @ INDEX.embed(QUESTION) == pytest.approx(cosine)


def test_each_passage_retrieves_itself():
    assert [retrieve(VECTORS, vector, 1) for vector in VECTORS] == [[0], [1], [2], [3], [4]]


def test_a_question_in_other_words_matches_nothing():
    assert not INDEX.embed("Who pursues the kitten?").any()
