from collections.abc import Iterator

from corpuscope.audit.figures.curves import series_figures
from corpuscope.audit.framework.evidence import Evidence
from corpuscope.audit.studies.size.figures import READING
from corpuscope.audit.studies.size_sentences import SENTENCE_FIGURES, SentenceSizeFindings
from corpuscope.core.figures.style import Drawing


def draw(found: SentenceSizeFindings, evidence: Evidence) -> Iterator[Drawing]:
    title = "as sentences are added"
    return series_figures(evidence, "size_sentences", SENTENCE_FIGURES, title, READING, counts="Training sentences")
