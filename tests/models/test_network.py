import platform

import llvmlite.binding as llvm
import numpy as np
import pytest

from corpuscope.models.config import NetworkSettings
from corpuscope.models.trainer.compiled import Network
from corpuscope.models.trainer.fit import fit, make_task


def task_for(settings, rows=230, width=21, classes=3, multi_label=False):
    random = np.random.default_rng(0)
    labels = random.integers(classes, size=rows)
    vectors = (random.normal(size=(classes, width))[labels] / 2 + random.normal(size=(rows, width))).astype("float32")
    if multi_label:
        labels = vectors[:, :classes] + 4 * random.normal(size=(rows, classes)) > 1
    train, test = np.arange(rows - 30), np.arange(rows - 30, rows)
    return make_task(vectors, train, labels[train], test, classes=classes, settings=settings, random=random)


@pytest.mark.parametrize(
    ("settings", "shape"),
    [
        (NetworkSettings(max_epochs=40, patience=3), {}),  # stops early, and goes back to the best epoch
        (NetworkSettings(max_epochs=4, hidden_units=48, batch_size=7), {"width": 32, "classes": 19}),
        (NetworkSettings(max_epochs=3, validation_share=0), {"width": 5, "classes": 2}),
        (NetworkSettings(max_epochs=40, patience=2), {"multi_label": True}),
    ],
)
def test_both_trainers_reach_the_same_weights(settings, shape):
    task = task_for(settings, **shape)
    ours, reference = fit(task, settings), fit(task, settings.model_copy(update={"trainer": "keras"}))
    assert ours.epochs == reference.epochs < 40
    for found, expected, start in zip(ours.weights, reference.weights, task.start, strict=True):
        assert np.abs(expected - start).max() > 1e-3
        np.testing.assert_allclose(found, expected, atol=5e-6)
    np.testing.assert_array_equal(ours.predicted, reference.predicted)


def test_a_tenth_of_the_training_rows_validate_and_test_labels_stay_out():
    task = task_for(NetworkSettings())
    assert (len(task.train), len(task.validation)) == (180, 20)
    assert not set(task.train) & set(task.validation)
    assert set(task.labels[task.test]) == {-1}


def test_one_training_row_is_enough():
    task = task_for(NetworkSettings(), rows=31)
    assert set(fit(task, NetworkSettings()).predicted) >= {task.labels[0]}


@pytest.mark.skipif(platform.machine() != "x86_64", reason="names an x86 CPU")
def test_code_for_an_older_cpu_gives_the_same_bits():
    task = task_for(NetworkSettings())
    networks = [Network(task, 32), Network(task, 32, cpu=("x86-64", ""))]  # no AVX, no FMA
    assert llvm.get_host_cpu_name() != "x86-64"
    for network in networks:
        network.train_epoch(task.train)
    for found, expected in zip(*(network.weights() for network in networks), strict=True):
        np.testing.assert_array_equal(found, expected)


def test_rows_outside_the_vectors_are_refused():
    with pytest.raises(IndexError):
        Network(task_for(NetworkSettings()), 32).predict(np.array([230]))
