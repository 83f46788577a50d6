"""The PRISMA 2020 flow of a whole review, in its two arms."""

from collections import Counter
from collections.abc import Iterable

import pandas as pd

from corpuscope.core.spelling import label_key
from corpuscope.screening.counts import by_reason, prisma_flow
from corpuscope.screening.findings import Arm, Search, WholeReview
from corpuscope.screening.ledger.team import team_facts
from corpuscope.screening.records.collection import CANDIDATE
from corpuscope.screening.stages.database import retracted_inclusions
from corpuscope.screening.stages.own_columns import past_inclusions
from corpuscope.screening.stages.review import AWAITING, NOT_RETRIEVED, Review
from corpuscope.screening.stages.rules import cells_of
from corpuscope.screening.stages.searches import DATABASE, REGISTER

MOST_NAMED = 50


def whole_review(
    records: pd.DataFrame, review: Review, searches: list[Search], *, is_new: bool, has_searches: bool
) -> WholeReview:
    """In a new review, the papers that were known beforehand come from other methods, and are not previous ones."""
    copies, past = records[records.role == CANDIDATE], past_inclusions(records)
    kind = copies.file.map({search.file: search.kind for search in searches})
    kept, is_main = copies.duplicate_of.where(copies.duplicate_of != "", copies.id), kind.isin([DATABASE, REGISTER])
    in_main = kept.isin(set(kept[is_main]))  # a record that both arms found belongs to the first
    arms = [
        _arm(records, review, kind[found], set(kept[held]))
        for found, held in ((is_main, in_main), (~is_main, ~in_main))
    ]
    earlier = _studies(past.id, cells_of(past.fields, "study"))
    new = _studies(review.included, map(review.study_of, review.included))
    missed = past[~past.id.isin(set(kept))]
    return WholeReview(
        has_full_text=review.has_full_text,
        main=arms[0],
        other=arms[1],
        known=len(past) * is_new,
        previous_reports=len(past) * (not is_new),
        previous_studies=len(earlier) * (not is_new),
        new_studies=len(new | earlier) - len(earlier) * (not is_new),
        open_conflicts=len(review.full_text.conflicts()),
        kappa=team_facts(review.full_text).kappa,
        searches=searches if has_searches else [],
        known_found=len(past) - len(missed),
        known_missed=missed.title.head(MOST_NAMED).tolist() if has_searches else [],
        retracted=retracted_inclusions(records, review),
        to_code=sum(any(not review.codes_of(id, column) for column in review.coding) for id in review.included),
    )


def _studies(ids: Iterable[str], names: Iterable[str]) -> set[str]:
    """A report without a study is one by itself, which other reports may name by its id."""
    return {label_key(name or id) for id, name in zip(ids, names, strict=True)}


def _arm(records: pd.DataFrame, review: Review, kinds: pd.Series, ids: set[str]) -> Arm:
    flow = prisma_flow(records, review.screening, ids)
    sought = [id for id in review.sought if id in ids]
    decided = Counter(map(review.full_text_of, sought))
    return Arm(
        kinds=dict(sorted(Counter(kinds).items())),
        duplicates=len(kinds) - len(ids),
        already_screened=flow.already_screened,
        unread=flow.unread,
        unfinished=flow.unfinished,
        excluded=flow.excluded,
        sought=len(sought),
        not_retrieved=decided[NOT_RETRIEVED],
        awaiting=decided[AWAITING],
        excluded_at_full_text=by_reason(
            review.full_text.finished[id] for id in sought if review.full_text_of(id) == "exclude"
        ),
        included=len(ids.intersection(review.included)),
    )


def later_steps(whole: WholeReview) -> pd.DataFrame:
    """The rows of prisma.csv beyond titles and abstracts. They count both arms, unless they name one."""
    arms, rows = (whole.main, whole.other), list[tuple[str, int, str]]()
    if whole.searches:
        rows += [(f"identified from kind: {kind}", n, "kinds") for arm in arms for kind, n in arm.kinds.items()]
    rows += [("known papers", whole.known, "")] * bool(whole.known)
    for name, own in {"": arms, "other methods: ": arms[1:] * bool(whole.other.kinds)}.items():
        if whole.has_full_text and own:
            reasons = sum((Counter(arm.excluded_at_full_text) for arm in own), Counter[str]())
            steps = [
                ("full text", sum(arm.sought for arm in own), ""),
                ("not retrieved", sum(arm.not_retrieved for arm in own), "full text"),
                ("awaiting full text", sum(arm.awaiting for arm in own), "full text"),
                ("assessed", sum(arm.assessed for arm in own), "full text"),
                ("excluded at full text", reasons.total(), "assessed"),
                *((f"excluded at full text: {reason}", n, "excluded at full text") for reason, n in reasons.items()),
                ("reports included", sum(arm.included for arm in own), "assessed"),
            ]
            rows += [(name + step, n, part_of and name + part_of) for step, n, part_of in steps]
    if whole.has_full_text:
        rows += [
            ("studies included", whole.new_studies, "total studies"),
            ("previously included", whole.previous_reports, ""),
        ]
        rows += [
            ("previous studies", whole.previous_studies, "total studies"),
            ("total studies", whole.total_studies, ""),
        ]
        rows += [("total reports", whole.previous_reports + whole.new_reports, "")]
    return pd.DataFrame(rows, columns=["step", "records", "part_of"]).astype({"records": int})
