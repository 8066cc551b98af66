from methods.examples import calculator_episode


def test_only_the_policys_tokens_are_unmasked():
    episodes = [calculator_episode.episode(messages) for messages in calculator_episode.GROUP]
    assert [calculator_episode.reward(turns) for turns in episodes] == [1, 0, 1, 0]
    pairs = [pair for turn in episodes[0] for pair in zip(turn.tokens, turn.mask, strict=True)]
    assert [token for token, on in pairs if not on] == ["17", "×", "23", "error", "391"]
