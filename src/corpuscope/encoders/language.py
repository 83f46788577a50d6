"""A rough check for text that an English-only encoder would misread."""

import re
from collections.abc import Sequence

from corpuscope.encoders.catalogue import Encoder

# Frequent function words that belong to one side only.
ENGLISH = set("the of and to is that for with was it by this be not are have from or at my you what how".split())
OTHER = set(
    "der die das und ist nicht ein eine mit von den zu für auf wird le la les et est une des du que pour dans pas il "
    "el los las y por una con del se não uma os che di non della het een van niet och att är på og ikke się nie jest "
    "je na bir ve için yang dan tidak ja että és az".split()
)
SAMPLE = 2_000
NOTABLE_SHARE = 0.2


def looks_foreign(text: str) -> bool:
    letters = re.findall(r"[^\W\d_]", text)
    if 2 * sum(letter > "\u024f" for letter in letters) > len(letters):  # beyond the Latin alphabet
        return True
    words = re.findall(r"[^\W\d_]+", text.casefold())
    english, other = (sum(word in side for word in words) for side in (ENGLISH, OTHER))
    return other > english or (not english and sum(not word.isascii() for word in words) > 1)


def warnings(texts: Sequence[str], encoder: Encoder) -> list[str]:
    sample = texts[:: max(1, len(texts) // SAMPLE)]
    share = sum(map(looks_foreign, sample)) / max(1, len(sample))
    if not encoder.english_only or share < NOTABLE_SHARE:
        return []
    return [
        f"About {share:.0%} of the texts do not look English, and {encoder.title} knows only English. "
        "Use --encoder multilingual."
    ]
