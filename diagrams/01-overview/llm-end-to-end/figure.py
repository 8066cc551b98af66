"""From text to the next token, through every tensor of the running example's block."""

from drawing import forward_pass as stages
from methods.examples import published_models, toy_layers, toy_model

from platebook import kit


def figure(labels: kit.Labels) -> kit.Figure:
    sheet = stages.Sheet(labels)
    embedded = stages.embedding(sheet)
    gathered = stages.attention(sheet)
    norm = stages.feed_forward(sheet)
    rest = stages.prediction(sheet)
    states, sums = stages.stream(sheet)
    main = {"role": "data", "width": 1.4}
    sheet.join(embedded.bottom, states[0].top, **main)
    sheet.join([states[1].top, states[2].top], [norm.bottom, rest.bottom], **main)
    sheet.join(gathered.bottom, sums[0].top, width=1.4)
    return kit.Figure(
        sheet.finished(),
        sheet.arrows,
        width=1076,
        values={
            "gaze": stages.BLOCK.weights[-1, toy_model.PROMPT.index("cat")],
            "chance": toy_layers.predict()["was"],
            "vocabulary": published_models.LLAMA2_7B.vocabulary,
            "stored": published_models.MIXTRAL.parameters / 1e9,
            "active": published_models.MIXTRAL.active / 1e9,
            # Chinese counts in hundreds of millions.
            "stored_yi": published_models.MIXTRAL.parameters / 1e8,
            "active_yi": published_models.MIXTRAL.active / 1e8,
        },
    )
