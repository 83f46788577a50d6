"""The best of the compared models, trained for `corpuscope predict` on all rows but the user's test set."""

from dataclasses import dataclass

from corpuscope.audit.framework.study import Study

FILE = "model.safetensors"


@dataclass(frozen=True)
class FinalFindings:
    final_model: str
    test_set_kept_out: bool = False


STUDY = Study(
    findings=FinalFindings,
    place=46,
    files=(FILE,),
    reads=("compared vectors",),
    after=("compare", "choice", "learning"),
    trains=True,
    memory_mb=(600, 10),
    minutes=(5, 0.4),
)
