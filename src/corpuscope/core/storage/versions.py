"""The versions of the software behind a result.

Each stored file names the libraries that its job had loaded, and those named by the files that the job read.
A report made after an upgrade therefore still names the versions that produced its numbers.
"""

import sys
from collections import defaultdict
from collections.abc import Iterable, Mapping

Versions = dict[str, list[str]]

# By the name to cite, the module to ask.
LIBRARIES = {
    "corpuscope": "corpuscope",
    "numpy": "numpy",
    "pandas": "pandas",
    "scipy": "scipy",
    "scikit-learn": "sklearn",
    "llvmlite": "llvmlite",
    "onnxruntime": "onnxruntime",
    "tensorflow": "tensorflow",
}

_inherited: dict[str, set[str]] = defaultdict(set)


def inherit(versions: Mapping[str, Iterable[str]]) -> None:
    for name, numbers in versions.items():
        _inherited[name].update(numbers)


def inherited() -> Versions:
    order = dict.fromkeys(["corpuscope", "Python", "snakemake", *LIBRARIES])
    return {name: sorted(_inherited[name]) for name in order if _inherited[name]}


def current() -> Versions:
    loaded = {name: sys.modules[module].__version__ for name, module in LIBRARIES.items() if module in sys.modules}
    own = loaded | {"Python": sys.version.split()[0]}
    return inherited() | {name: sorted({version, *_inherited[name]}) for name, version in own.items()}


def note_installed() -> None:
    """For the first stage. No job imports Snakemake, and which jobs have the others loaded depends on their order."""
    from importlib.metadata import distributions

    for name in ("snakemake", "numpy", "pandas", "scipy", "scikit-learn"):
        inherit({name: [found.version for found in distributions(name=name)][:1]})
