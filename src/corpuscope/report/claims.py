"""The papers' claims, beside what this run found."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from corpuscope.audit.paper import BVA_HOMOGENEITY

Facts = dict[str, Any]
Claim = tuple[str, str]

SIZE_CLAIMS = {
    "bva": "BVA rises steeply, and seems close to its maximum with all documents.",
    "isc": "ISC still shows an upward trend with all documents.",
    "statint": "StatInt still shows an upward trend with all documents.",
}


def audit_claims(facts: Facts) -> Iterator[Claim]:
    curves, classes = facts.get("curves", {}), facts["classes"]
    if size := curves.get("size"):
        half = int(np.argmin(np.abs(np.array(size["x"]) - size["x"][-1] / 2)))
        found = (
            f"F1 is {size['f1'][half]:.3f} with {size['x'][half]:,.0f} and "
            f"{size['f1'][-1]:.3f} with {size['x'][-1]:,.0f}"
        )
        claim = SIZE_CLAIMS.get(facts["published"], "How much more data helps differs between data sets.")
        yield claim, f"{found} training {'documents' if facts['documents'] else 'texts'}."
    if (trust := facts.get("trust")) and (varying := [row for row in classes if row["split_sd"] is not None]):
        most = max(varying, key=lambda row: row["split_sd"])
        yield (
            "Scores vary between folds, and more so for single classes.",
            f"The folds give {trust['fold_low']:.3f} to {trust['fold_high']:.3f}. {most['label']} varies most, "
            f"with a standard deviation of {most['split_sd']:.3f}.",
        )
    for study, claim, levels in (
        (
            "noise_random",
            "The score stays surprisingly stable until about 70% of the labels are randomly wrong.",
            (0.5, 0.7),
        ),
        ("noise_consistent", "Consistent errors hurt much sooner, visibly from about 25%.", (0.25, 0.5)),
    ):
        if curve := curves.get(study):
            nearest = sorted({0, *(int(np.argmin(np.abs(np.array(curve["x"]) - level))) for level in levels)})
            yield (
                claim,
                "F1 is " + ", ".join(f"{curve['f1'][at]:.3f} at {curve['x'][at]:.0%}" for at in nearest) + ".",
            )
    if (correlation := facts["correlations"])["homogeneity"] is not None:
        frequency = "undefined" if correlation["support"] is None else f"{correlation['support']:.2f}"
        yield (
            "Homogeneous classes are easier to learn; frequency explains only part of it.",
            (
                f"Rank correlation with class F1: {correlation['homogeneity']:.2f} for "
                f"homogeneity, {frequency} for frequency."
            ),
        )
    own = {row["label"]: row["homogeneity"] for row in classes}
    if facts["published"] == "bva" and own["Finding"] is not None:
        said, found = (
            ", ".join(f"{name} {shares[name]:.0%}" for name in BVA_HOMOGENEITY) for shares in (BVA_HOMOGENEITY, own)
        )
        yield (
            f"Homogeneity with the Universal Sentence Encoder: {said}.",
            f"With {facts['encoder']['title']}: {found}.",
        )


def screening_claims(facts: Facts) -> Iterator[Claim]:
    if not (evaluation := facts.get("evaluation")):
        return

    def by_update(column: str, fields: str = "both") -> str:
        rows = (
            row for row in evaluation["rows"] if (row["ranker"], row["fields"]) == (evaluation["paper_ranker"], fields)
        )
        return "; ".join(f"{row[column]:.0%} ({row['update']})" for row in rows) + "."

    yield (
        "The top 40% to 45% of the list holds 97% of the inclusions.",
        f"It takes {by_update('share_for_97')}",
    )
    yield (
        "Titles alone need clearly more reading, about 55%.",
        f"They need {by_update('share_for_97', 'titles')}",
    )
    yield "σ = 0.3 gives 97% recall.", f"σ = {evaluation['sigma']:g} gives {by_update('recall_at_sigma')}"
