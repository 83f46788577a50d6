"""Write the example's three files. They are synthetic and model-labelled: a language model wrote the
phrases below and sorted them into classes. No case, study or journal in them exists.

Classes borrow each other's phrases on purpose, so that the curves have something to show.
"""

import csv
import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
NOTE = "synthetic and model-labelled"

TOPICS = [
    "boiler",
    "deposit",
    "roof",
    "rent",
    "garden",
    "wiring",
    "notice",
    "carpet",
    "window",
    "drain",
    "lift",
    "balcony",
    "meter",
    "lock",
    "cellar",
]
OPENINGS = {
    "Facts": "In the spring|At the inspection|Two weeks later|On moving in|The photographs show that|By the winter|"
    "According to the inventory|That same month|It is common ground that|After the first complaint",
    "Argument": "The tenant submits that|The landlord contends that|It is argued that|Counsel maintains that|"
    "The applicant's case is that|The respondent replies that|It is said that|The agent insists that",
    "Rule": "The statute provides that|Under the housing code|As a general rule|The regulations state that|"
    "It is settled that|By the terms of any such lease|The guidance requires that",
    "Reasoning": "We find that|On balance|It follows that|In our view|We are not persuaded that|"
    "Weighing the evidence|It seems likely that|For these reasons|We accept that",
    "Order": "It is ordered that|Accordingly|The tribunal directs that|Within four weeks|We therefore decide that",
}
CLAUSES = {
    "Facts": "the {0} was reported to the agent|a contractor looked at the {0}|letters about the {0} went unanswered|"
    "the {0} had been replaced once before|no record of the {0} was kept|an invoice for the {0} arrived",
    "Argument": "the {0} was never the landlord's concern|the claim for the {0} is exaggerated|"
    "the {0} was already in that state|nobody gave warning about the {0}|the charge for the {0} is unfair",
    "Rule": "a landlord must attend to the {0} in good time|a tenant may not alter the {0} without consent|"
    "any charge for a {0} shall be reasonable|written warning about a {0} is required",
    "Reasoning": "the delay over the {0} was unreasonable|the account of the {0} is the more credible|"
    "the duty as to the {0} was not met|the {0} caused some real loss|the evidence on the {0} falls short",
    "Order": "the landlord shall pay for the {0}|the claim about the {0} is dismissed|"
    "the sum held for the {0} is to be returned|each side bears its costs of the {0}",
}
ENDINGS = "|||, as the lease records|, at least in part|, despite the {1}|, before the hearing|, along with the {1}"
BORROWS_FROM = {
    "Facts": ["Argument"],
    "Argument": ["Facts", "Reasoning"],
    "Rule": ["Reasoning"],
    "Reasoning": ["Argument", "Facts", "Rule"],
    "Order": ["Reasoning"],
}
BORROWING = {"Facts": 0.2, "Argument": 0.3, "Rule": 0.1, "Reasoning": 0.45, "Order": 0.2}
LENGTHS = {"Facts": (5, 11), "Argument": (2, 7), "Rule": (1, 5), "Reasoning": (3, 8), "Order": (1, 2)}

FIELDS = [
    "asthma",
    "diabetes",
    "stroke",
    "arthritis",
    "dementia",
    "migraine",
    "eczema",
    "glaucoma",
    "anaemia",
    "insomnia",
    "obesity",
    "hepatitis",
]
GROUPS = [
    "older adults",
    "children",
    "rural patients",
    "carers",
    "students",
    "veterans",
    "new mothers",
    "inpatients",
]
SUBJECTS = {
    True: "recruitment|enrolment|consent rates|willingness to take part|invitation letters|trial participation|"
    "eligibility screening|barriers to joining|accrual|patient information leaflets|site set-up",
    False: "symptom scores|drug dosing|hospital admission|quality of life|adverse events|adherence|survival|"
    "blood markers|cost of care|staff turnover|waiting times|relapse|diagnostic accuracy|follow-up visits",
}
METHODS = [
    "Text reminders",
    "Nurse visits",
    "A short video",
    "Small payments",
    "An online portal",
    "Peer support",
]
DESIGNS = ["a randomised trial", "a cohort study", "an interview study", "a survey", "a pilot trial"]
SENTENCES = [
    "Little is known about {0} in {field}.",
    "We examined {0} among {group}.",
    "The main outcome was {0}.",
    "We also recorded {0}.",
    "Centres differed widely in {0}.",
    "Further work on {0} is needed.",
]


def rulings(draw: random.Random) -> Iterator[dict[str, str]]:
    for number in range(1, 34):
        topics = draw.sample(TOPICS, 3)
        for label in [label for label, lengths in LENGTHS.items() for _ in range(draw.randint(*lengths))]:
            opening, clause = (
                draw.choice(
                    bank[draw.choice(BORROWS_FROM[label]) if draw.random() < BORROWING[label] else label].split("|")
                )
                for bank in (OPENINGS, CLAUSES)
            )
            text = f"{opening} {clause}{draw.choice(ENDINGS.split('|'))}.".format(*draw.sample(topics, 2))
            yield {"document": f"synthetic-{number:02}", "text": text, "label": label if number <= 30 else ""}


def trial(draw: random.Random, number: int, year: int, share: float = 0.17) -> dict[str, Any]:
    included, field, group = draw.random() < share, draw.choice(FIELDS), draw.choice(GROUPS)

    def subject() -> str:
        return draw.choice(SUBJECTS[draw.random() < (0.7 if included else 0.07)].split("|"))

    title = f"{draw.choice(METHODS)} and {subject()} in {group} with {field}: {draw.choice(DESIGNS)}"
    title += f" at {2 + number % 23} sites over {3 + number % 41} weeks"
    abstract = " ".join(sentence.format(subject(), field=field, group=group) for sentence in SENTENCES)
    abstract = "" if draw.random() < 0.06 else abstract
    return {
        "id": f"synthetic-{number}",
        "title": title,
        "abstract": abstract,
        "year": year,
        "included": int(included),
    }


def write_csv(name: str, rows: list[dict[str, Any]]) -> None:
    with (HERE / name).open("w", newline="", encoding="utf-8") as stream:
        writer = csv.DictWriter(stream, [*rows[0], "origin"], restval=NOTE, lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


def ris(row: dict[str, Any]) -> str:
    tags = {
        "TY": "JOUR",
        "ID": row["id"],
        "TI": row["title"],
        "AB": row["abstract"],
        "PY": row["year"],
        "N1": NOTE,
    }
    return "".join(f"{tag}  - {value}\n" for tag, value in tags.items() if value) + "ER  - \n\n"


def main() -> None:
    draw = random.Random(0)
    write_csv("synthetic_rulings.csv", [{"id": number} | row for number, row in enumerate(rulings(draw), start=1)])
    past = [trial(draw, number, 2001 + number // 44) for number in range(700)]
    write_csv("synthetic_trials.csv", past)
    new = [trial(draw, number, 2017, share=0.04) for number in range(700, 1500)]
    repeats = [row | {"id": f"{row['id']}-again", "title": row["title"].upper()} for row in new[:4] + past[-3:]]
    (HERE / "synthetic_search.ris").write_text("".join(map(ris, new + repeats)), encoding="utf-8")


if __name__ == "__main__":
    main()
