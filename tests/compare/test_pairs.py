import numpy as np
import pytest
from sklearn.dummy import DummyClassifier
from sklearn.naive_bayes import GaussianNB

from coursetools import InputError, compare, metrics, simulation, splits, validation


def test_holm():
    assert compare.holm([0.04, 0.01, 0.03, 0.6]) == pytest.approx([0.09, 0.04, 0.09, 0.6])


def test_on_one_test_set_newcombes_method_is_close_to_mcnemars_test():
    rng, actual = np.random.default_rng(0), np.ones(3000, dtype=bool)
    a = rng.random(3000) < 0.8
    b = a ^ (rng.random(3000) < 0.02)
    peer = compare.mcnemar(actual, a, b, method="chi2").p_value
    first, second = (metrics.predictions(actual, said) for said in (a, b))
    assert np.log(compare.newcombe(first, second).p_value) == pytest.approx(np.log(peer), rel=0.1)
    assert compare.newcombe(first, first).p_value == 1


def test_copies_within_a_group_are_no_evidence_of_a_difference():
    said = [(np.arange(20) < n).repeat(30) for n in (15, 13)]
    plain, grouped = (
        compare.newcombe(*(metrics.predictions([True] * 600, x, groups=groups) for x in said))
        for groups in (None, np.arange(20).repeat(30))
    )
    assert plain.p_value < 0.001 < 0.1 < grouped.p_value


def test_the_test_suits_the_partition_and_the_rows_must_be_the_same():
    data, runs = simulation.ManyGaussians(3, 2).sample(90), {}
    partitions = {
        "corrected t": splits.kfold(data.y, 3, repeats=2),
        "Newcombe": splits.forward(data.y, 3),
    }
    for test, partition in partitions.items():
        for model in (DummyClassifier(), GaussianNB()):
            runs[test, type(model)] = validation.evaluate(model, data.X, data.y, partition)
        both = {kind.__name__: run for (name, kind), run in runs.items() if name == test}
        [pair] = compare.pairs(both, "error_rate").itertuples()
        assert (pair.a, pair.difference < 0, test in pair.test) == ("GaussianNB", True, True)
    with pytest.raises(InputError, match="not tested on the same rows"):
        compare.pairs({test: runs[test, GaussianNB] for test in partitions})
