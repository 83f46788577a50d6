"""Advice is written with the command line's flags. For a run that a config started, it names the config's keys."""

import re

_KEYS = {
    flag: flag.replace("-", "_")
    for flag in (
        "text label document id sheet encoding missing no-label files-are vote pending corrections pool folds model "
        "compare predictions vectors split test folds-from source encoder seed history included excluded background "
        "conflicts candidates decisions merges screeners per-record order protocol codes searches spans-of outside "
        "machines epsilon ordinal language"
    ).split()
} | {
    "only": "studies",
    "estimator": "estimators",
    "target-f1": "forecast.target_f1",
    "recall": "screening.recall",
    "ranker": "screening.ranker",
    "multi-label": "multi_label: true",
    "single-label": "multi_label: false",
}
_NO_VALUE = "and|or|to|if|as|for|in|with|at|on|is|then|again|next"
# A command in backticks keeps its flags.
_FLAG = re.compile(rf"`corpuscope [^`]*`|(?<![\w-])--([a-z][a-z1-]+)(?: (?!(?:{_NO_VALUE})\b)([\w:.-]*\w))?")


def with_config_keys(text: str) -> str:
    def key_for(found: re.Match[str]) -> str:
        flag, value = found.groups()
        if (key := _KEYS.get(flag)) is None:
            return found[0]
        if ":" in key:
            return f"`{key}`" + f" {value}" * bool(value)
        return f"`{key}: {value}`" if value else f"the config key `{key}`"

    return _FLAG.sub(key_for, text)
