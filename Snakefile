# corpuscope: audit labelled text, and screen literature. Settings are in config.yaml.
from snakemake.utils import min_version

min_version("9.27")

WRITTEN_KEYS = set(config)  # those that the user gives, before the defaults join them


configfile: f"{workflow.current_basedir}/config.yaml"


report: "workflow/report/workflow.rst"


include: "workflow/rules/common.smk"
include: "workflow/rules/execution.smk"
include: "workflow/rules/resources.smk"
include: "workflow/rules/inputs.smk"
include: "workflow/rules/recipes.smk"
include: "workflow/rules/fetch.smk"
include: "workflow/rules/journal.smk"
include: "workflow/rules/embed.smk"
include: "workflow/rules/train.smk"
include: "workflow/rules/studies.smk"
include: "workflow/rules/screen.smk"
include: "workflow/rules/replay.smk"
include: "workflow/rules/report.smk"
include: "workflow/rules/targets.smk"


rule all:
    default_target: IS_ALONE
    input:
        rules.report.output.manifest,
    localrule: True
