import numpy as np
import pytest
from methods.examples import conversation as chat


def test_the_prompt_for_generation_is_a_prefix_of_the_training_row():
    row = chat.render(chat.CHAT)
    assert " ".join(row) == "<user> Sky color ? <end> <assistant> It is blue <end>"
    assert chat.render(chat.CHAT[:1], ask=True) == row[:6]
    assert [chat.VOCABULARY[n] for n in chat.encode(row)] == row


def test_only_the_answers_and_their_ends_are_scored():
    turns = chat.GREETING + chat.CHAT
    kept = np.array(chat.render(turns))[chat.scored(turns)]
    assert " ".join(kept) == "Hello <end> It is blue <end>"


def test_the_loss_is_the_answers_negative_log_probability_per_token():
    chances = chat.predictions()
    assert chances.sum(axis=1) == pytest.approx(1)
    assert chat.sft_loss(chances, chat.CHAT) == pytest.approx(-np.log(0.45 * 0.8 * 0.25 * 0.6) / 4)
    chances[:5] = 1 / 9
    assert chat.sft_loss(chances, chat.CHAT) == pytest.approx(0.7297, abs=1e-4)
