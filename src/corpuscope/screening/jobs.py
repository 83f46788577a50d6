"""What each stage of a screening reads besides the results of earlier stages."""

from corpuscope.core.job import FetchJob, Job
from corpuscope.screening.config import CollectionEntry, Screening


class RecordsJob(FetchJob):
    entry: CollectionEntry  # without the decisions and the team
    notice: str


class RankerJob(Job):
    seed: int
    ranker: str
    positive_weight: float
    encoder: str | None


class RankJob(Job):
    screening: Screening
    screeners: list[str]
    per_record: int | None
    encoding: str | None


class ReplayJob(Job):
    positive_weight: float


class EvaluationJob(Job):
    seed: int
    ranker: str
    paper_ranker: str
    sigma: float
    records_per_hour: float
