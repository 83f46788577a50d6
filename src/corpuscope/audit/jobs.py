"""What each stage of an audit reads besides the results of earlier stages."""

from corpuscope.audit.config import DatasetEntry
from corpuscope.audit.framework.trial import Learner, Trial
from corpuscope.core.config import Location
from corpuscope.core.job import FetchJob, Job
from corpuscope.models.classifier import Classifier


class DataJob(FetchJob):
    entry: DatasetEntry  # without the files that the stage does not read
    published: str
    notice: str
    has_journal: bool


class CorrectionsJob(DataJob):
    journal: Location


class CorpusJob(DataJob):
    seed: int
    folds: int
    splits: int  # that the jobs were laid out for


class FitJob(Job):
    seed: int
    study: str
    classifier: Classifier
    is_main: bool  # whether the run needs it. Only a user's estimator can fail alone.


class ChosenFitJob(Job):
    seed: int
    learners: list[Learner]
    classifiers: list[Classifier]


class PredictionsJob(Job):
    names: list[str]


class ScoreJob(Job):
    trials: list[Trial]
    learner: Learner


class StudyJob(Job):
    seed: int
    settings: dict[str, object]  # the study's own section of the config
    fits: list[Trial]
    learners: list[Learner]
    classifiers: list[Classifier]  # of the learners, if the study trains them
    inputs: list[str]  # so that it runs again when one of them goes
