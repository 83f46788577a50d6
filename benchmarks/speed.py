"""Every speed target, side by side in one run. Name parts to run only those: speed.py step embedding"""

import one_thread  # noqa: F401  # isort: skip

import os
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from common import load_corpus, rival, screening_splits
from workflow_runs import Cost, measured, run_workflow

import corpuscope
from corpuscope.audit import studies
from corpuscope.audit.data.corpus import Corpus
from corpuscope.core.locations import default_cache
from corpuscope.models.config import NetworkSettings
from corpuscope.models.encoders import catalogue, embed, models
from corpuscope.models.trainer import keras_reference
from corpuscope.models.trainer.compiled import Network
from corpuscope.models.trainer.design import BETA_1, BETA_2, EPSILON, LEARNING_RATE, Task
from corpuscope.models.trainer.fit import make_task
from corpuscope.plan.config import parse_config
from corpuscope.plan.run import Run

PAPER_STUDIES = {"datasets": ["bva"], "studies": ["size", "split", "noise", "homogeneity"]}
SAMPLE_EVERY = 41  # fits; coprime with the folds


def fastest(action: Callable[[], object], repeats: int = 5) -> float:
    def once() -> float:
        start = time.perf_counter()
        action()
        return time.perf_counter() - start

    return min(once() for _ in range(repeats))


def task_of(corpus: Corpus, train: np.ndarray, labels: np.ndarray, test: np.ndarray) -> Task:
    return make_task(
        corpus.vectors,
        train,
        labels,
        test,
        classes=corpus.classes,
        settings=NetworkSettings(),
        random=np.random.default_rng(0),
    )


def examples(corpus: Corpus, task: Task, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return corpus.vectors[rows], np.eye(corpus.classes, dtype="float32")[task.labels[rows]]


def numpy_epoch(task: Task) -> None:
    """The same network and optimiser as one would write them in NumPy, in single precision and in place."""
    weights = [part.copy() for part in task.start]
    moments, rows = [np.zeros((2, *part.shape), "float32") for part in weights], next(task.epochs())
    for number, batch in enumerate(np.split(rows, range(32, len(rows), 32)), start=1):
        inputs = task.vectors[batch]
        hidden = np.maximum(inputs @ weights[0] + weights[1], 0)
        logits = hidden @ weights[2] + weights[3]
        error = np.exp(logits - logits.max(axis=1, keepdims=True))
        error /= error.sum(axis=1, keepdims=True)
        error[np.arange(len(batch)), task.labels[batch]] -= 1
        error /= len(batch)
        back = (error @ weights[2].T) * (hidden > 0)
        gradients = inputs.T @ back, back.sum(axis=0), hidden.T @ error, error.sum(axis=0)
        rate = LEARNING_RATE * (1 - BETA_2**number) ** 0.5 / (1 - BETA_1**number)
        for part, gradient, (mean, square) in zip(weights, gradients, moments, strict=True):
            mean += (1 - BETA_1) * (gradient - mean)
            square += (1 - BETA_2) * (gradient * gradient - square)
            part -= rate * mean / (np.sqrt(square) + EPSILON)


def step(folder: Path) -> None:
    _, corpus = load_corpus("bva")
    train, test = corpus.splitter.nth(0)
    task = task_of(corpus, train, corpus.labels[train], test)
    steps, model, network = -(-len(task.train) // 32), keras_reference.build(task.start), Network(task, 32)
    keras = fastest(lambda: model.fit(*examples(corpus, task, task.train), epochs=5, verbose=0), 3) / (5 * steps)
    ours = fastest(lambda: network.train_epoch(next(task.epochs())), 15) / steps
    batch, errors = corpus.vectors[:32], np.ones((32, 256), "float32")
    floor = fastest(lambda: (batch @ task.start.hidden_kernel, batch.T @ errors), 500)
    print(
        f"Step: Keras fit {keras * 1e6:.0f} µs, compiled {ours * 1e6:.0f} µs, the two large "
        f"products in BLAS {floor * 1e6:.0f} µs"
    )
    plain = fastest(lambda: numpy_epoch(task), 5) / steps
    print(f"  {keras / ours:.1f} times as fast as Keras, at {ours / floor:.2f} times the floor")
    print(f"  A plain NumPy trainer takes {plain * 1e6:.0f} µs, {plain / ours:.1f} times as long")


def study(folder: Path) -> None:
    """The workflow's whole CPU time on BVA, against a sample of its fits in this one process."""
    _, corpus = load_corpus("bva")  # fills the cache, so that the run embeds nothing
    ours = run_workflow(folder, PAPER_STUDIES, jobs=8, cores=2)
    trials = list(dict.fromkeys(trial.fitted_as for trial in Run(parse_config(PAPER_STUDIES)).scored_trials("bva")))
    sample, start = trials[SAMPLE_EVERY // 2 :: SAMPLE_EVERY], time.process_time()
    for trial in sample:
        draw = studies.load(studies.owner_of(trial.study)).series[trial.study]
        task = task_of(corpus, *draw(corpus, trial, 0)[1:])
        model, stop = keras_reference.build(task.start), keras_reference.early_stopping(NetworkSettings())
        validation = examples(corpus, task, task.validation)
        model.fit(
            *examples(corpus, task, task.train), validation_data=validation, epochs=100, callbacks=[stop], verbose=0
        )
        model.predict(corpus.vectors[task.test], verbose=0)
    keras = (time.process_time() - start) * len(trials) / len(sample)
    print(
        f"Study: {len(trials)} fits, Keras {keras:.0f} CPU s (from {len(sample)} of them), the "
        f"workflow {ours.cpu_seconds:.0f} CPU s"
    )
    print(f"  {keras / ours.cpu_seconds:.1f} times less CPU; {ours.seconds:.0f} s under --cores 8")

    (folder / "Snakefile").write_text("rule all:\n    input: []\n")
    bare = min(measured([sys.executable, "-m", "snakemake", "--cores", "1"], folder).seconds for _ in range(3))
    idle = min(run_workflow(folder, PAPER_STUDIES).seconds for _ in range(3))
    print(f"Rerun with nothing to do: {idle:.1f} s, {idle / bare:.1f} times Snakemake's bare {bare:.1f} s", flush=True)
    cores(folder, ours)


def cores(folder: Path, crowded: Cost) -> None:
    """The same study on one core and on two, beside the run in `folder` that had eight jobs on two."""
    on_one = run_workflow(folder / "one", PAPER_STUDIES, jobs=1, cores=1)
    on_two = run_workflow(folder / "two", PAPER_STUDIES, jobs=2, cores=2)
    first, *others = (corpuscope.load_run(folder / run / "results")["bva"]["scores"] for run in ("one", "two", "."))
    print(f"Cores: {on_one.seconds:.0f} s on one; same scores on two: {all(map(first.equals, others))}")
    for jobs, cost in ((2, on_two), (8, crowded)):
        print(
            f"  --cores {jobs}: {cost.seconds:.0f} s, {on_one.seconds / cost.seconds:.2f} times as fast, for "
            f"{cost.cpu_seconds / on_one.cpu_seconds:.2f} times the CPU"
        )


def embedding(folder: Path) -> None:
    sentences, (_, _, records) = load_corpus("bva")[0].text.drop_duplicates(), next(screening_splits())
    samples = [
        ("minilm", "sentences", sentences[::4].tolist()),
        ("minilm", "abstracts", records.abstract[records.abstract != ""][::8].tolist()),
        ("multilingual", "sentences", sentences[::8].tolist()),
    ]
    for name, kind, texts in samples:
        encoder, threads, started = catalogue.resolve(name), os.cpu_count(), []
        texts = [" ".join(text.split()) for text in texts]
        models.install(encoder, default_cache())
        cache = Path(tempfile.mkdtemp(dir=folder))
        (cache / "models").symlink_to(default_cache() / "models")
        found = embed.embed(
            texts, encoder, cache, threads=threads, on_progress=lambda *_, log=started: log.append(time.perf_counter())
        )
        ours = time.perf_counter() - started[0]  # once the model is loaded, as for the other side
        ((theirs, vectors),) = rival("sentence_transformers", [[encoder.title, texts, threads]])
        cosine = (found.vectors * vectors).sum(axis=1).min()
        print(
            f"Embedding {kind}, {name}: {len(texts) / ours:.0f} a second, {theirs / ours:.2f} times "
            f"sentence-transformers; lowest cosine {cosine:.6f}"
        )


if __name__ == "__main__":
    for part in (step, embedding, study):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            with tempfile.TemporaryDirectory() as temporary:
                part(Path(temporary))
                sys.stdout.flush()
