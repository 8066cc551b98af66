import numpy as np
import pytest
from methods.algorithms.attention import attend
from methods.algorithms.beam_search import beam_search
from methods.examples import toy_layers
from methods.examples.toy_model import HIDDEN, LENGTH, W_K, W_Q, W_V, next_tokens


def test_a_prefix_blends_its_values_with_the_old_output():
    tuned, plain = toy_layers.prefixed_head(), toy_layers.plain_head()
    taken = tuned.weights[:, :2]
    left = 1 - taken.sum(axis=1, keepdims=True)
    assert taken.all()
    assert tuned.weights[:, 2:] == pytest.approx(left * plain.weights)
    assert tuned.output == pytest.approx(left * plain.output + taken @ toy_layers.PREFIX_VALUES)


def test_the_input_layer_gives_what_the_attention_head_reads():
    assert (toy_layers.embed(toy_layers.IDS) + toy_layers.POSITIONS == HIDDEN).all()


def test_a_block_only_adds_to_the_stream_and_never_looks_ahead():
    block = toy_layers.block()
    assert block.output - HIDDEN == pytest.approx(block.gathered + block.computed)
    assert toy_layers.block(HIDDEN[:3]).output == pytest.approx(block.output[:3])
    assert block.output[-1] == pytest.approx([2, 1, -1, 1], abs=0.1)


def test_the_loop_is_greedy_search_and_then_ends():
    picks = [pick for _, _, pick in toy_layers.generate()]
    assert picks == [*beam_search(next_tokens, LENGTH, 1)[-1].beam[0], toy_layers.END]


def test_a_cache_changes_no_attention_weight():
    chunks = [HIDDEN, *np.array(list(toy_layers.LATER.values()), float)[:, None]]
    whole = np.vstack(chunks)
    plain = attend(whole @ W_Q, whole @ W_K, whole @ W_V).weights
    for keys, values, weights in toy_layers.cached_passes(chunks):
        seen = len(keys)
        assert weights == pytest.approx(plain[seen - len(weights) : seen, :seen])
        assert values == pytest.approx(whole[:seen] @ W_V)
