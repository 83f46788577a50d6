"""A data set owner's four questions, answered from the findings."""

from typing import Any

from corpuscope.audit.classes import COLLECT, ENOUGH, REVIEW, UNKNOWN
from corpuscope.audit.forecast import UNTRUSTED
from corpuscope.report.words import Answer, count, series

Facts = dict[str, Any]
SLOW_GAIN = 0.02  # in F1, for twice the data
FIRST_REVIEW = 100  # rows; about an hour's reading


def audit_answers(facts: Facts) -> list[Answer]:
    """Only for the studies that ran."""
    parts = {"forecast": _more_data, "trust": _which_classes, "suspects": _which_labels}
    answers = [answer(facts) for study, answer in parts.items() if facts.get(study)]
    if facts.get("trust"):
        answers.insert(len(answers) - bool(facts.get("suspects")), _trust(facts))
    return answers + _without_advice(facts)


def _unit(facts: Facts) -> str:
    return "documents" if facts["documents"] else "texts"


def _more_data(facts: Facts) -> Answer:
    outlook, unit, question = facts["forecast"], _unit(facts), "Should I annotate more?"
    if "doubled" not in outlook:
        return Answer(
            question,
            "Too little data to tell.",
            f"The size curve has too few points. Label more {unit}.",
            "size",
        )
    doubled = outlook["doubled"]
    pace = ", though slowly," if doubled["f1"] - outlook["now"] < SLOW_GAIN else ""
    headline = {
        "rising": f"Yes. The score is still rising{pace} with more {unit}.",
        "flat": f"No. More {unit} of the same kind would add little.",
        "unclear": "Perhaps. The gain could be useful, or nothing.",
        "erratic": "It cannot be told: the forecast failed its own test.",
        "untested": f"It cannot be told: too few {unit} to test a forecast.",
    }[outlook["trend"]]
    if outlook["trend"] in UNTRUSTED:
        return Answer(question, headline, "The size curve shows the trend so far.", "size")
    detail = (
        f"Twice the {unit} would take F1 from {outlook['now']:.3f} to about {doubled['f1']:.3f} "
        f"(90% interval {doubled['low']:.3f} to {doubled['high']:.3f}). {_reach(outlook, unit)}"
    )
    return Answer(question, headline, detail, "size")


def _reach(outlook: Facts, unit: str) -> str:
    goal, horizon = f"F1 {outlook['target']:.2f}", outlook["horizon"]
    if outlook["reach"] == "likely":
        latest = f"{outlook['latest']:,}" if outlook["latest"] else f"over {horizon:,}"
        span = f"{outlook['earliest']:,} to {latest}; today {outlook['documents']:,}"
        return f"{goal} needs about {outlook['needed']:,} training {unit} ({span})."
    return {
        "reached": f"{goal} is already reached.",
        "out of reach": f"{goal} is out of reach even with {horizon:,} training {unit}.",
        "cannot be told": f"Whether {goal} can be reached cannot be told.",
    }[outlook["reach"]]


def _which_classes(facts: Facts) -> Answer:
    rows = sorted((row for row in facts["classes"] if row["f1"] is not None), key=lambda row: row["f1"])
    named = {
        verdict: [row["label"] for row in rows if row["verdict"] == verdict]
        for verdict in (COLLECT, REVIEW, ENOUGH, UNKNOWN)
    }
    wording = {
        COLLECT: "Collect more of",
        REVIEW: "Review the definition of",
        ENOUGH: "Enough data for",
        UNKNOWN: "No verdict yet for",
    }
    sentences = [f"{wording[verdict]} {series(labels, 3)}." for verdict, labels in named.items() if labels]
    weakest = rows[0]
    spread = f", ± {weakest['split_sd']:.2f} between folds" if weakest["split_sd"] is not None else ""
    confusion = f", most often mistaken for {weakest['confused_with']}" if weakest["confused_with"] else ""
    detail = [
        *sentences[1:],
        f"The hardest class is {weakest['label']} (F1 {weakest['f1']:.2f}{spread}){confusion}.",
    ]
    if facts["pool"] and "annotate_sentences" in facts["tables"]:
        detail.append(f"The {facts['pool']:,} unlabelled texts are ranked for annotation.")
    return Answer("Which classes need work?", sentences[0], " ".join(detail), "classes")


def _trust(facts: Facts) -> Answer:
    trust = facts["trust"]
    if "low" in trust:
        headline = f"F1 is {trust['f1']:.3f}, and very likely between {trust['low']:.3f} and {trust['high']:.3f}."
        detail = (
            "That is a 95% interval. Two unrelated models must differ by "
            f"{trust['detectable_unrelated']:.3f} to be told apart."
        )
    else:
        headline = f"F1 is {trust['f1']:.3f}, from too few {_unit(facts)} for an interval."
        detail = f"Single splits gave {trust['fold_low']:.3f} to {trust['fold_high']:.3f}."
    if trust.get("low", trust["f1"]) <= trust["majority_f1"]:
        detail += f" Always guessing the commonest class scores {trust['majority_f1']:.3f}, which is not clearly worse."
    if "f1_against_original" in trust:
        detail += (
            f" Against the labels before your {count(facts['corrected'], 'correction')}, F1 is "
            f"{trust['f1_against_original']:.3f}. Quote both: correcting test labels on a "
            "model's advice flatters the score."
        )
    return Answer("Can I trust my score?", headline, detail, "trust")


def _which_labels(facts: Facts) -> Answer:
    suspects, sheet = facts["suspects"], facts["sheets"]["review"]
    first = count(min(suspects["strong"], FIRST_REVIEW), "row")
    headline = f"Start with the top {first} of {sheet}." if suspects["strong"] else "No label is clearly wrong."
    detail = (
        f"The models would change {suspects['disputed']:,} of {facts['rows']:,} labels, "
        f"and give {suspects['strong']:,} of "
        f"those less than a 10% chance. Many will be hard cases, not errors. {sheet} lists the most doubtful first."
    )
    return Answer("Which labels are wrong?", headline, detail, "suspects")


def _without_advice(facts: Facts) -> list[Answer]:
    """A run of single studies still says what they found."""
    answers, curves = [], facts.get("curves", {})
    if "size" in curves and not facts.get("forecast"):
        x, f1 = curves["size"]["x"], curves["size"]["f1"]
        headline = f"F1 goes from {f1[0]:.3f} to {f1[-1]:.3f}."
        answers.append(
            Answer(
                "What does size bring?",
                headline,
                f"That is from {x[0]:,.0f} to {x[-1]:,.0f} training {_unit(facts)}.",
                "size",
            )
        )
    if facts.get("trust"):
        return answers
    if "noise_random" in curves:
        headline, *others = noise_sentences(curves)
        answers.append(Answer("What do label errors cost?", headline, " ".join(others), "noise"))
    if distinct := sorted(
        (row["homogeneity"], row["label"]) for row in facts["classes"] if row["homogeneity"] is not None
    ):
        share, label = distinct[0]
        detail = f"{share:.0%} of its sentences' nearest neighbours share its label."
        answers.append(Answer("Which class is least distinct?", f"{label}.", detail, "classes"))
    return answers


def noise_sentences(curves: Facts) -> list[str]:
    kinds = {
        "noise_random": "Random errors",
        "noise_consistent": "Consistent errors",
        "noise_confusion": "Errors between similar classes",
    }
    return [
        f"{kind} first cost a tenth of the score with {curve['harmful_from']:.0%} of the labels wrong."
        if curve["harmful_from"] is not None
        else f"{kind} cost less than a tenth of the score with up to {curve['x'][-1]:.0%} of the labels wrong."
        for study, kind in kinds.items()
        if (curve := curves.get(study))
    ]
