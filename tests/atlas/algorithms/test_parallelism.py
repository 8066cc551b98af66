import numpy as np
import pytest
from methods.algorithms import parallelism


def test_only_equal_micro_batches_may_be_averaged():
    gradients = np.random.default_rng(0).normal(size=(8, 2))
    uneven, whole = np.split(gradients, [4, 7]), pytest.approx(gradients.mean(axis=0))
    assert parallelism.accumulate(uneven)[-1] == whole
    assert parallelism.mean_of_means(np.split(gradients, 4)) == whole
    assert parallelism.mean_of_means(uneven) != whole


def test_every_split_gives_the_same_product():
    x, first, second = np.random.default_rng(0).normal(size=(3, 2, 2))
    outputs = {
        name: [held[-1] for held in two]
        for name, two in parallelism.splits(x, first, second).items()
    }
    whole = pytest.approx(x @ first @ second)
    assert np.nansum(outputs["data"], axis=0) == whole
    assert sum(outputs["tensor"]) == whole
    assert outputs["pipeline"][1] == whole


def test_a_pipeline_runs_one_job_at_a_time_on_each_device():
    jobs = parallelism.pipeline(4, 5)
    assert len({(tick, device) for tick, device, _ in jobs}) == 20
    assert max(jobs)[0] + 1 == 4 + 5 - 1


def test_zero_reproduces_deepspeeds_tutorial():
    assert [parallelism.zero_gigabytes(1.5e9, 8, stage)[-1] for stage in (0, 1)] == [18, 2.25]


def test_zero_reproduces_its_papers_example():
    totals = [sum(parallelism.zero_gigabytes(7.5e9, 64, stage)) for stage in range(4)]
    assert totals == pytest.approx([120, 31.4, 16.6, 1.9], abs=0.05)
