"""The training jobs of an audit. They follow from the config alone, so a dry run shows them all."""

from math import ceil

from corpuscope.audit.trial import Trial
from corpuscope.config import Config


def trials(config: Config, documents: int | None = None) -> list[Trial]:
    every_fold = range(config.folds)
    curve_folds = range(1) if config.single_split else every_fold
    points = min(config.size.points, documents - ceil(documents / config.folds)) if documents else config.size.points
    # Every noise curve starts from the clean labels.
    levels = [f"{level:.6g}" for level in sorted({0, *config.noise.levels})]

    def curve(study: str, steps: list[str]) -> list[Trial]:
        return [Trial(study, step, fold) for step in dict.fromkeys(steps) for fold in curve_folds]

    def folds(study: str, seeds: int) -> list[Trial]:
        return [Trial(study, "all", fold, repeat) for fold in every_fold for repeat in range(seeds)]

    def steps(count: int) -> list[str]:
        return [f"{step}of{count}" for step in range(1, count + 1)]

    by_study = {
        "size": curve("size", steps(points)),
        "size_sentences": curve("size_sentences", steps(config.size.points)),
        "split": folds("split", config.split.seeds),
        "leakage": folds("split_sentences", 1),
        "noise": curve("noise_random", levels) + curve("noise_consistent", levels),
        "noise_confusion": curve("noise_confusion", levels),
    }
    return [trial for study in config.running for trial in by_study.get(study, [])]
