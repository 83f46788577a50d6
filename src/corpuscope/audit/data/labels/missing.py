"""Labels that stand for no label."""

import json
import re
import shlex
from collections import Counter
from collections.abc import Collection, Sequence

from corpuscope.core.errors import InputError, listing, quoted
from corpuscope.core.spelling import label_key

# What pandas and spreadsheets write for an empty or failed cell. Nobody names a class so.
NEVER_A_CLASS = {"nan", "NaN", "<NA>", "#N/A", "#NA", "#NV", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NULL!"}
# R's and SQL's marks, which are also real classes: North America, not applicable, negative.
PERHAPS_A_CLASS = {"na", "n/a", "n.a", "null", "nan", "\\n", "?", "-", ".", "-1", "-99", "-999"}
KEEP_AS_CLASSES = "none"


def means_missing(cell: str, given: Sequence[str]) -> bool:
    return cell in NEVER_A_CLASS or label_key(cell) in (label_key(value) for value in given if value != KEEP_AS_CLASSES)


def missing_labels(counts: Counter[str], given: Sequence[str]) -> tuple[set[str], list[str]]:
    """The spellings that mean unlabelled, and a note on them. One that may or may not is refused."""
    missing = {label for label in counts if means_missing(label, given)}
    doubtful = _doubtful(counts.keys() - missing)
    if doubtful and KEEP_AS_CLASSES not in given:
        named = [*given, *doubtful]
        raise InputError(
            f"The label {listing(doubtful)} ({sum(counts[label] for label in doubtful):,} in all) may be a class or "
            f"mean unlabelled. For unlabelled, add --missing={shlex.quote(','.join(named))} "
            f"(`missing: {json.dumps(named)}` in a config); for a class, "
            f"add --missing={shlex.quote(','.join([*given, KEEP_AS_CLASSES]))}."
        )
    if KEEP_AS_CLASSES in given and not doubtful:
        for label in sorted(label for label in counts.keys() - missing if label_key(label) == KEEP_AS_CLASSES):
            raise InputError(
                f"--missing none keeps labels such as NA as classes, and there are none. If the label {quoted(label)} "
                "means unlabelled, write --missing None; otherwise leave it out."
            )
    rows = sum(counts[label] for label in missing)
    return missing, [f"{listing(sorted(missing))} was read as no label, in {rows:,} rows."] if missing else []


def _doubtful(labels: Collection[str]) -> list[str]:
    """`-` beside `+` is a class, as is -1 on a scale that reaches as far below 0 as above it."""
    keys = set(map(label_key, labels))
    numbers = [int(key) for key in keys - {"-99", "-999"} if re.fullmatch(r"-?\d{1,9}", key)]
    is_scale = len(numbers) > 1 and (-min(numbers) >= max(numbers) or min(numbers) < -1)
    doubtful = PERHAPS_A_CLASS - {"-1" * is_scale, "-" * ("+" in keys)}
    return sorted(label for label in labels if label_key(label) in doubtful)
