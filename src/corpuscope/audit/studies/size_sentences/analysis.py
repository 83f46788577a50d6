from corpuscope.audit.framework.evidence import Evidence
from corpuscope.audit.framework.study import Result
from corpuscope.audit.stats.curves import mean_curve
from corpuscope.audit.studies.size_sentences import SentenceSizeFindings


def analyse(evidence: Evidence) -> Result[SentenceSizeFindings]:
    return Result(SentenceSizeFindings({"size_sentences": mean_curve(evidence.table("overall"), "size_sentences")}))
