import numpy as np
from methods.algorithms import bpe
from methods.examples.sample_data import CORPUS

ROUNDS = bpe.learn(CORPUS, 4)


def test_merges_follow_the_counts():
    expected = [(("t", "h"), 9), (("a", "t"), 8), (("th", "e"), 6), (("c", "at"), 5)]
    assert [found.pairs[0] for found in ROUNDS] == expected


def test_each_merge_shortens_the_corpus_by_its_count():
    sizes = [sum(len(word) * n for word, n in found.words.items()) for found in ROUNDS]
    assert list(-np.diff(sizes)) == [found.pairs[0][1] for found in ROUNDS[:-1]]


def test_a_new_word_splits_into_known_tokens_and_merges_never_overlap():
    pieces = bpe.split("thatch", ROUNDS)
    assert pieces == ("th", "at", "c", "h")
    assert set(pieces) <= set(bpe.vocabulary(CORPUS, ROUNDS))
    assert bpe.merge(tuple("aaa"), ("a", "a")) == ("aa", "a")
