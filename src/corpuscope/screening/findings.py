"""What the stages of a screening find. The fields of the first three records are keys of summary.json."""

from dataclasses import dataclass
from typing import Literal

from corpuscope.core.job import InputFile
from corpuscope.journal.account import JournalFacts


@dataclass(frozen=True)
class ExportFacts:
    name: str
    format: str
    role: str
    records: int


@dataclass(frozen=True, kw_only=True)
class CollectionFacts:
    notice: str
    notes: list[str]
    files: list[ExportFacts]
    inputs: list[InputFile]
    background: bool  # whether an unlabelled search stands in for exclusions
    skipped: int  # rows of the files that are not records
    possible_duplicates: int  # pairs that nobody has ruled on
    merges_forced: int
    merges_undone: int  # or pairs confirmed to differ
    journal: JournalFacts | None = None


@dataclass(frozen=True)
class RankerFacts:
    name: str
    description: str


@dataclass(frozen=True)
class HistoryFacts:
    included: int
    excluded: int
    wss_95: float | None  # out of fold, which a new review cannot have


@dataclass(frozen=True)
class Counts:
    """Every candidate that was read in lands in exactly one of the other four."""

    read: int
    duplicates: int
    already_screened: int
    to_read: int
    set_aside: int


@dataclass(frozen=True, kw_only=True)
class Flow:
    """The boxes of the PRISMA diagram. Each record that a source gave is in exactly one of the others."""

    sources: dict[str, int]
    duplicates: int
    already_screened: int  # distinct records of the history
    unread: int
    excluded: dict[str, int]  # by reason
    included: int
    maybe: int
    open_conflicts: int
    unfinished: int = 0  # decided by some of their screeners only

    @property
    def identified(self) -> int:
        return sum(self.sources.values())

    @property
    def sought(self) -> int:
        return self.included + self.maybe + self.open_conflicts

    @property
    def screened(self) -> int:
        return self.sought + sum(self.excluded.values())


@dataclass(frozen=True)
class PairAgreement:
    screener: str
    other: str
    records: int  # that both decided
    agreed: int
    kappa: float | None  # Cohen's, over include, exclude and maybe


@dataclass(frozen=True, kw_only=True)
class TeamFacts:
    decisions: dict[str, int]  # by screener
    declared: bool  # whether the config names the screeners, so that each had a blind sheet from the start
    per_record: int
    read_by_several: int
    open_conflicts: int
    settled_conflicts: int
    kappa: float | None  # the mean over the pairs, weighted by their records
    pairs: list[PairAgreement]


@dataclass(frozen=True)
class PlacedCutoffs:
    """Forecast ranks, none less than that of the last decision. Without a bound, both are the end of the list."""

    expected: int
    cautious: int
    bounded: bool  # whether the history has real exclusions, and enough inclusions for the confidence asked
    confidence: float  # that the cautious cut-off has, if the candidates are like the history
    inclusions: int
    inclusions_needed: int
    forward: bool  # whether the history was validated forward in time
    chosen: Literal["cautious", "expected"]

    @property
    def rank(self) -> int:
        return self.cautious if self.chosen == "cautious" else self.expected


@dataclass(frozen=True)
class Waiting:
    """A record above the last decision that is not finished."""

    rank: int
    id: str
    title: str
    read_by: list[str]


@dataclass(frozen=True)
class Progress:
    records: int
    included: int  # with the maybes and the open conflicts, which go on to full text
    skipped: int
    before_restart: int  # decisions that are no evidence for the stopping test, as records joined the list later
    maybe: int  # of the included
    rounds: int
    unbroken: int  # finished records at the top of the list, before the first that is not
    unfinished: int  # above the last decision: skipped, or waiting for another screener
    held_up_by: list[Waiting]  # the first of those
    late: int = 0  # records that joined after the reading began, and were put first
    late_unread: int = 0

    @property
    def depth(self) -> int:
        """The rank of the last decision."""
        return self.records + self.skipped

    @property
    def draws(self) -> int:
        """The decisions that the stopping test draws on."""
        return max(self.unbroken - self.before_restart, 0)


@dataclass(frozen=True)
class Remaining:
    """Of the inclusions among the unread records. It is for planning, and never a reason to stop."""

    left: float
    left_low: int  # a 90% interval
    left_high: int
    next_hour: float  # inclusions expected among the next `next_records`
    next_records: int
    target_met: float  # the probability that the recall target has been reached
    too_early: bool = False  # it rests on so few decisions that it mostly repeats its prior


@dataclass(frozen=True)
class Stopping:
    p: float  # as published, and so for one look
    threshold: float  # that p must be below, which allows for a look after every decision
    may_stop: bool
    further_exclusions: int
    estimate: Remaining | None = None


@dataclass(frozen=True, kw_only=True)
class RoundFindings:
    kind: Literal["screening"]
    recall: float
    confidence: float
    ranker: RankerFacts
    history: HistoryFacts
    counts: Counts
    ranked: int
    without_abstract: int
    cutoffs: PlacedCutoffs
    decided: Progress
    stopping: Stopping | None
    new_review: bool  # too few past decisions to test the ranker on: no probabilities, and cut-offs at the list's end
    on_page: bool  # whether the reading page was used
    team: TeamFacts
    prisma: Flow


@dataclass(frozen=True)
class UpdateScores:
    """A row of evaluation.csv."""

    update: str
    ranker: str
    fields: str
    candidates: int
    wss_95: float
    read_for_97: int
    share_for_97: float
    hours_saved: float
    elbow: int
    recall_at_elbow: float
    read_at_sigma: int
    precision_at_sigma: float | None
    recall_at_sigma: float


@dataclass(frozen=True, kw_only=True)
class Evaluation:
    ranker: str
    paper_ranker: str
    sigma: float
    records_per_hour: float
    seed: int
    rankers: dict[str, str]  # a description of each of the paper's
    recall_at_cutoff: float
    rows: list[UpdateScores]

    def of(self, ranker: str, fields: str = "both") -> dict[str, UpdateScores]:
        """By update."""
        return {row.update: row for row in self.rows if (row.ranker, row.fields) == (ranker, fields)}


@dataclass(frozen=True)
class Search:
    file: str
    source: str
    kind: str
    date: str
    query: str


@dataclass(frozen=True, kw_only=True)
class Arm:
    """One side of the PRISMA diagram: databases and registers, or other methods."""

    kinds: dict[str, int]  # the records identified
    duplicates: int
    already_screened: int
    unread: int
    unfinished: int
    excluded: dict[str, int]  # by reason
    sought: int
    not_retrieved: int
    awaiting: int
    excluded_at_full_text: dict[str, int]
    included: int

    @property
    def screened(self) -> int:
        return self.sought + sum(self.excluded.values())

    @property
    def assessed(self) -> int:
        return self.sought - self.not_retrieved - self.awaiting


@dataclass(frozen=True, kw_only=True)
class WholeReview:
    has_full_text: bool
    main: Arm
    other: Arm
    known: int  # the papers that a new review started from
    previous_reports: int
    previous_studies: int
    new_studies: int
    open_conflicts: int  # at full text
    kappa: float | None
    searches: list[Search]  # if the user described them
    known_found: int
    known_missed: list[str]  # the first titles
    retracted: list[str]  # the titles of inclusions
    to_code: int

    @property
    def new_reports(self) -> int:
        return self.main.included + self.other.included + self.known

    @property
    def total_studies(self) -> int:
        return self.previous_studies + self.new_studies


@dataclass(frozen=True)
class CodeFacts:
    column: str
    papers: int  # that have been coded
    micro_f1: float | None  # out of fold, if there are enough of them
    macro_f1: float | None


@dataclass(frozen=True)
class Coded:
    columns: list[CodeFacts]


@dataclass(frozen=True)
class Ranked:
    """All that the ranking stage stores besides its tables."""

    findings: RoundFindings
    collection: CollectionFacts  # with the sheets of decisions among its inputs
    whole: WholeReview
    past_share_read: list[float]  # the out-of-fold gain curve of the history
    past_recall: list[float]
