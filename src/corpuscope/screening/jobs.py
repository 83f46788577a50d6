"""What each stage of a screening reads besides the results of earlier stages."""

from corpuscope.core.config import Location
from corpuscope.core.job import FetchJob, Job
from corpuscope.screening.config import CollectionEntry, Screening
from corpuscope.screening.ledger.marks import Team


class RecordsJob(FetchJob):
    entry: CollectionEntry  # without the decisions and the team
    notice: str


class RankerJob(Job):
    seed: int
    ranker: str
    positive_weight: float
    encoder: str | None


class ReviewJob(Job):
    team: Team
    protocol: list[Location]
    codes: list[str]


class DecisionsJob(ReviewJob):
    decisions: list[Location]
    encoding: str | None
    journal: Location


class CodingJob(ReviewJob):
    seed: int


class RankJob(ReviewJob):
    searches: list[Location]
    screening: Screening
    passed: list[str]  # the files of decisions, from the output folder


class ReplayJob(Job):
    positive_weight: float


class EvaluationJob(Job):
    seed: int
    ranker: str
    paper_ranker: str
    sigma: float
    records_per_hour: float
