"""Two local actors under a central critic, and the same replay seen with one action or both."""

import numpy as np
from methods.examples import multi_agent as lift

from platebook import kit
from platebook.kit import Arrow, Axis, Box, Step

REPLAY, NOW = lift.replay(25, seed=0), np.array([0.45, 0.8])
LOCAL, CENTRAL = lift.fit(REPLAY, agents=1), lift.fit(REPLAY, agents=2)
SPAN, OWN = np.linspace(0, 1, 41), Axis("$a_1$", 0, 1, ticks=[0, 0.5, 1])


def local_view(labels: kit.Labels) -> kit.Plot:
    rewards = Axis(labels["reward"], -0.7, 0.12, ticks=[-0.6, -0.3, 0])
    plot = kit.Plot(OWN, rewards, width=205, height=145, step=2)
    for period, actions in enumerate(REPLAY):
        plot.points(actions[:, 0], lift.reward(actions), role="data", hollow=not period, size=3.5)
    plot.line(SPAN, LOCAL(SPAN[:, None]), role="value")
    plot.put(0.5, -0.27, labels["blur"], "bottom", role="value")
    plot.put(0.25, 0.02, labels.fill("late", lift=lift.PARTNER[1]), "top", role="data")
    plot.put(0.77, 0.02, labels.fill("early", lift=lift.PARTNER[0]), "top", role="data")
    return plot


def central_view(labels: kit.Labels) -> kit.Plot:
    plot = kit.Plot(OWN, Axis("$a_2$", 0, 1, ticks=[0, 0.5, 1]), width=205, height=145, step=3)
    surface = CENTRAL(np.stack(np.meshgrid(SPAN, SPAN), axis=-1))
    plot.heat(SPAN, SPAN, surface, role="value", limits=(-0.4, 0.3))
    plot.line(SPAN, sum(lift.LOADS) - SPAN, role="value", line="dashed", width=0.9)
    plot.put(0.56, 0.5, labels["ridge"], "right")
    for period, actions in enumerate(REPLAY):
        plot.points(*actions.T, role="data", hollow=not period, size=3.5)
    for push in np.diag(CENTRAL.slopes(NOW)):
        plot.arrow(NOW, NOW + 0.4 * push, role="policy", width=1.6, step=4)
    plot.put(NOW[0], NOW[1] + 0.05, Step(4), "top")
    plot.points(*NOW, role="policy", size=6.5, step=4)
    return plot


def agent(labels: kit.Labels, i: int) -> list[Box]:
    return [
        Box(f"$o_{i} = {lift.LOADS[i - 1]:g}$", role="data", pad=4, step=1),
        Box(labels.fill("actor", i=i), role="policy", pad=5, step=1),
        Box(f"$a_{i} = {NOW[i - 1]:g}$", role="policy", pad=4, step=1),
    ]


def figure(labels: kit.Labels) -> kit.Figure:
    agents = [agent(labels, i) for i in (1, 2)]
    q = rf"$Q_1(o_1, o_2, a_1, a_2) = {float(CENTRAL(NOW)):.2f}$"
    critic = Box(labels["critic"], q, labels["training"], role="value", height=78, step=3)
    act, both = Step(1, labels["act"], width=62), kit.Grid(agents, gap=26, row_gap=22)
    acting = kit.Row(act, both, critic, gap=[12, 56], match=False, grow=True)
    heads = [Step(2, labels["local"]), Step(3, labels["central"])]
    plots = [local_view(labels), central_view(labels)]
    views = kit.Grid([heads, plots], align="left", row_gap=5, gap=16, grow=True)
    frames = [kit.Frame(row, pad=6, step=1) for row in agents]
    inputs = [critic.left.at(0.24), critic.left.at(0.76)]
    update = Step(4, rf"$\partial Q_1 / \partial a_1 = {CENTRAL.slopes(NOW)[0]:.1f}$")
    values = {"local": LOCAL.error(REPLAY), "central": CENTRAL.error(REPLAY)}
    values |= {"size": REPLAY[..., 0].size, "early": lift.PARTNER[0], "late": lift.PARTNER[1]}
    return kit.Figure(
        kit.Column(kit.Space(height=8), acting, views, gap=[14, 20]),
        [Arrow(row[:-1], row[1:], step=1) for row in agents],
        frames,
        Arrow(frames, inputs, ["$o_1, a_1$", "$o_2, a_2$"], step=3),
        Arrow(critic.top, agents[0][1].top, update, role="policy", line="dashed", step=4),
        values=values,
    )
