"""A rough check for text that an English-only encoder would misread."""

import re
from collections import Counter
from collections.abc import Sequence

from corpuscope.core.errors import InputError
from corpuscope.models.encoders.catalogue import Encoder

# Frequent function words that belong to one side only.
ENGLISH = set("the of and to is that for with was it by this be not are have from or at my you what how".split())
OTHER = set(
    "der die das und ist nicht ein eine mit von den zu für auf wird ich sehr kein keine bei nach aus sind wurde "
    "le la les et est une des du que pour dans pas sur avec nous vous ce il el los las y por una con del se para muy "
    "de não uma os em um che di non della sono alla het een van niet voor zijn ik wordt och att är på og ikke inte "
    "jeg jag det som er til af av się nie jest je na za od ze ni nije ali ili bir ve için bu ile yang dan tidak ini "
    "itu untuk dengan saya dari ja ei että oli ovat mutta kui või és az nem egy și nu cu este pentru els amb ir yra "
    "nav eta ez dhe të kwa ya wa katika kuwa ang ng mga sa ay ako yn yr mae agus ka ki hai nahi iyo ayaa".split()
)
SAMPLE = 2_000
# The foreign texts must be these shares: of those that show a language, and of all. Short ones often show none.
NOTABLE_SHARE, LEAST_SHARE = 0.2, 0.1


def _language(text: str) -> str:
    letters = re.findall(r"[^\W\d_]", text)
    if 2 * sum(letter > "\u024f" for letter in letters) > len(letters):  # beyond the Latin alphabet
        return "other"
    words = re.findall(r"[^\W\d_]+", text.replace("et al", ""))
    english = sum(word.casefold() in ENGLISH for word in words)
    other = sum(word.casefold() in OTHER or (word.islower() and not word.isascii()) for word in words)
    return "other" if other > english else "English" if english else ""


def is_foreign(texts: Sequence[str]) -> bool:
    found = Counter(_language(text[:2_000]) for text in texts[:: max(1, len(texts) // SAMPLE)])
    shown = found["other"] + found["English"]
    return found["other"] > 0 and found["other"] >= max(NOTABLE_SHARE * shown, LEAST_SHARE * found.total())


def warnings(texts: Sequence[str], encoder: Encoder) -> list[str]:
    if not encoder.english_only or not is_foreign(texts):
        return []
    return [f"Many texts do not look English, and {encoder.title} knows only English. Use --encoder multilingual."]


def refuse_foreign(name: str, texts: list[str], default: str) -> None:
    if is_foreign(texts):
        raise InputError(
            f"{name}: the texts do not look English, and the config names no encoder. Add `encoder: multilingual`, "
            f"or `encoder: {default}` to keep the English one."
        )
