"""What Westermann et al. report, to set beside a run's own results."""

import pandas as pd

TABLE_1 = {
    "bva": {"Other": 477, "Finding": 490, "Evidence": 2420, "Rule": 938, "Citation": 1118, "Reasoning": 710},
    "statint": {"No Value": 274, "Potential": 369, "Certain": 88, "High": 149},
    "isc": {
        "Facts": 2219,
        "Ruling (lower)": 316,
        "Argument": 845,
        "Ratio": 3624,
        "Statute": 646,
        "Precedent": 1468,
        "Ruling (present)": 262,
    },
}


def beside_table_1(counts: pd.DataFrame, published: str, term: str | None) -> tuple[pd.DataFrame, list[str]]:
    """Add the paper's counts to a table of `label` and `original_rows`, with a note on any difference."""
    if published not in TABLE_1:
        return counts, []
    if term:
        return counts, [
            f"This is {term!r} in the 2021 release. The paper's numbers do not apply: it studies 'common business "
            "purpose' in the 2019 release, which is the data set `statint`."
        ]
    table = counts.assign(paper=counts.label.map(TABLE_1[published]))
    if table.paper.equals(table.original_rows) and len(table) == len(TABLE_1[published]):
        return table, []
    return table, ["The counts differ from the paper's Table 1."]
