from corpuscope.audit.framework.evidence import Evidence
from corpuscope.audit.framework.study import Result
from corpuscope.audit.stats.curves import mean_curve
from corpuscope.audit.studies.size import SizeFindings


def analyse(evidence: Evidence) -> Result[SizeFindings]:
    return Result(SizeFindings({"size": mean_curve(evidence.table("overall"), "size")}))
