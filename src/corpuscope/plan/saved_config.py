"""The config that a run leaves in its output folder."""

from pathlib import Path

import yaml

from corpuscope.plan.run import Run
from corpuscope.write.editable import publish

HEADER = """\
# Every setting of the run in this folder. To repeat it, run `corpuscope run` here;
# on a cluster, `corpuscope run --profile slurm`. Your edits to this file are never overwritten.
"""


def save_config(run: Run) -> Path:
    settings = run.config.model_dump(mode="json") | {"encoder": run.encoder_name}
    settings["catalogue"] = run.config.catalogue.model_dump(mode="json", exclude_defaults=True)
    text = HEADER + yaml.safe_dump(settings, sort_keys=False, allow_unicode=True, default_flow_style=None, width=110)
    return publish(run.config.out / "config.yaml", text.encode())
