"""The reference trainer: plain Keras, fed the same start and batch order as the compiled one."""

from collections.abc import Iterator
from math import ceil

import keras
import numpy as np

from corpuscope.models.config import NetworkSettings
from corpuscope.models.trainer.design import Fitted, Task, Weights


def build(start: Weights, *, multi_label: bool = False) -> keras.Model:
    model = keras.Sequential(
        [
            keras.Input((len(start.hidden_kernel),)),
            keras.layers.Dense(len(start.hidden_bias), activation="relu"),
            keras.layers.Dense(len(start.output_bias), activation="sigmoid" if multi_label else "softmax"),
        ]
    )
    model.set_weights(start)
    loss = "binary_crossentropy" if multi_label else "categorical_crossentropy"
    model.compile(optimizer="adam", loss=loss, metrics=["accuracy"])
    return model


def early_stopping(settings: NetworkSettings, *, multi_label: bool = False) -> keras.callbacks.Callback:
    watched = "val_loss" if multi_label else "val_accuracy"
    return keras.callbacks.EarlyStopping(watched, patience=settings.patience, restore_best_weights=True)


def train(task: Task, settings: NetworkSettings) -> Fitted:
    one_hot = np.eye(len(task.start.output_bias), dtype=np.float32)

    def examples(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        labels = task.labels[rows]
        return task.vectors[rows], labels.astype(np.float32) if task.multi_label else one_hot[labels]

    def batches() -> Iterator[tuple[np.ndarray, np.ndarray]]:
        for rows in task.epochs():
            for start in range(0, len(rows), settings.batch_size):
                yield examples(rows[start : start + settings.batch_size])

    model, validates = build(task.start, multi_label=task.multi_label), len(task.validation) > 0
    history = model.fit(
        batches(),
        steps_per_epoch=ceil(len(task.train) / settings.batch_size),
        epochs=settings.max_epochs,
        validation_data=examples(task.validation) if validates else None,
        callbacks=[early_stopping(settings, multi_label=task.multi_label)] if validates else [],
        shuffle=False,
        verbose=0,
    )
    predicted = model.predict(task.vectors[task.test], verbose=0).argmax(axis=1)
    return Fitted(Weights(*model.get_weights()), predicted, len(history.epoch))
