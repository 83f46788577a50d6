"""The evidence behind a data set's answers."""

from typing import Any

import pandas as pd

from corpuscope.read.limits import MAX_CLASSES
from corpuscope.report.audit_answers import noise_sentences
from corpuscope.report.blocks import Block, Results, Section, table, text

Facts = dict[str, Any]


def audit_sections(results: Results) -> list[Section]:
    curves = results.facts.get("curves", {})
    return [
        Section(
            "size",
            "More data",
            _backtest(results.facts) + results.figures("forecast", "fig1", "fig2", "size"),
        ),
        Section("classes", "The classes", _classes(results)),
        Section(
            "trust",
            "Trust in the score",
            _trust(results.facts) + results.figures("fig3", "fig4") + _leakage(results),
        ),
        Section("suspects", "Suspect labels", _suspects(results)),
        Section(
            "noise",
            "The cost of label errors",
            text(*noise_sentences(curves)) + results.figures("fig5", "fig6", "fig7", "fig8", "noise"),
        ),
        Section("paper", "Beside the paper", results.claims()),
        Section("data", "The data as read", _data(results)),
    ]


def _backtest(facts: Facts) -> list[Block]:
    if not (test := facts.get("forecast", {}).get("backtest")):
        return []
    return text(
        f"To test itself, the forecast was fitted to the first half of the curve (up to {test['fitted_to']:,}).",
        f"At today's size it was off by {test['error']:.3f}, {'inside' if test['inside'] else 'outside'} its interval;",
        f"assuming no further gain would have been off by {test['last_value_error']:.3f}.",
        f"For single classes the mean errors were {test['class_error']:.3f} and {test['class_last_value_error']:.3f},",
        f"and {test['class_coverage']:.0%} of the intervals held.",
    )


def _classes(results: Results) -> list[Block]:
    level = results.facts.get("noise_level")
    caption = (
        "Homogeneity is the share of similar sentences with the same label, also counted in other documents only. "
        "Gain is the F1 that twice the data should add, with its 90% interval. Split sd "
        "is the spread of F1 between folds."
    ) + (f" Noise drop is the F1 lost with {level:.0%} of the labels randomly wrong." if level else "")
    columns = [
        "label",
        "verdict",
        "support",
        "f1",
        "confused_with",
        "homogeneity",
        "homogeneity_other_documents",
    ]
    columns += ["gain", "gain_low", "gain_high", "split_sd", "noise_drop"]
    return [
        *results.table("classes", caption, columns, MAX_CLASSES),
        *results.figures("fig9", "difficulty"),
        *results.table(
            "annotate_sentences",
            "Unlabelled sentences to annotate next: those that the model is least sure of.",
            most=30,
        ),
        *results.table(
            "annotate_documents",
            (
                "Unlabelled documents, in a random order. Choosing whole documents by "
                "uncertainty did not reliably beat that."
            ),
            most=30,
        ),
    ]


def _trust(facts: Facts) -> list[Block]:
    if not (trust := facts.get("trust")):
        return []
    variance, similar = trust["variance"], trust.get("detectable_similar")
    return text(
        f"Weighted F1 is {trust['f1']:.3f}, and macro F1, which counts every class alike, {trust['macro_f1']:.3f}.",
        f"Always guessing the commonest class scores {trust['majority_f1']:.3f}.",
        (
            f"Of the variance between runs, {variance['split_share']:.0%} comes from the split and "
            f"{1 - variance['split_share']:.0%} from the training seed."
        )
        if variance
        else "Split and seed variance cannot be told apart: that takes two seeds, and scores that vary.",
        (
            "The smallest difference that this data can detect (80% power, 5% level) is "
            f"{trust['detectable_unrelated']:.3f} between models that err independently"
        )
        + (f", and {similar:.3f} between near twins." if similar else ".")
        if "low" in trust
        else "",
    )


def _leakage(results: Results) -> list[Block]:
    if not (leaks := results.facts.get("leakage")):
        return []
    trust = results.facts["trust"]
    caption = "Rows that copy another: with a different label (conflict), or in another fold (exact, near)."
    return text(
        (
            f"Rows with an exact copy in another fold: {leaks['exact_across_folds']:,}. With a near "
            f"copy: {leaks['near_across_folds']:,}."
        ),
        f"Texts that occur with different labels: {leaks['conflicting_texts']:,}.",
        (
            "A split by sentence, which ignores documents and copies, scores "
            f"{trust['f1_by_sentence']:.3f} ({trust['inflation']:+.3f})."
        ),
    ) + results.table("leakage", caption, ["kind", "id", "label", "text", "other_id", "other_label"])


def _suspects(results: Results) -> list[Block]:
    if not results.facts.get("suspects"):
        return []
    caption = "The score is the models' doubt about the present label, from 0 to 1."
    return [
        *text(
            "Open the workbook, pick the right label where the present one is wrong, and save a copy.",
            "Pass the copy to the next run with --corrections. Your data file is never changed.",
            (
                "Correcting test labels on a model's advice flatters the score, so the next report "
                "also scores against the original labels."
            ),
        ),
        *results.sheets(),
        *results.table("suspects", caption, ["rank", "id", "text", "label", "suggested", "score"]),
    ]


def _data(results: Results) -> list[Block]:
    files = pd.DataFrame(
        {"file": file["name"], "format": file["format"], "encoding": file["encoding"]}
        | {f"{role} column": column or "" for role, column in file["chosen"].items()}
        for file in results.facts["files"]
    )
    agreement = pd.DataFrame({"label": label} | values for label, values in results.facts["agreement"].items())
    return [
        *results.table("labels", "Table 1: the rows of each class.", ["label", "rows", "share", "paper"], MAX_CLASSES),
        *table(files, "The files, and the columns that were used.", name="files"),
        *table(
            agreement,
            "Agreement: when one annotator chose this class, how often another did too.",
            name="agreement",
            most=MAX_CLASSES,
        ),
        *results.table("skipped", "What was set aside, and why."),
    ]
