# Any published file is a target, as in `snakemake results/bva/overall.csv`, or as a later rule's input.
# Snakemake deletes a job's outputs before it runs, which `update` prevents: a person may have edited the file.
rule publish_file:
    """Publish one table, figure, sheet or model ahead of the report."""
    input:
        source=source_of_target,
    output:
        file=update(OUT / "{name}/{file}"),
    log:
        LOGS / "{name}/publish.{file}.log",
    wildcard_constraints:
        name=one_of(RUN.items),
        file=rf"figures/\w+\.(?:png|pdf|svg)|{TEAM_SHEET}|"
        + one_of({f for name in RUN.items for f in RUN.sources(name)}),
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(500, 10),
        runtime=grows(5),
    params:
        launch=LAUNCH,
        out=lambda wildcards, output: str(OUT),
        inputs=lambda wildcards: list(map(str, RUN.items[wildcards.name].files)),
    shell:
        "{params.launch} publish_file.py --log {log:q} --source {input.source:q} --out {params.out:q}"
        " --target {output.file:q} --inputs {params.inputs:q}"


rule published:
    """The report's job has put the file in its place."""
    input:
        WORK / WHOLE_RUN / folder.MANIFEST,
    output:
        update(OUT / "{file}"),
    log:
        LOGS / WHOLE_RUN / "published.{file}.log",
    wildcard_constraints:
        file=one_of(["report.html", "summary.json"]),
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=grows(50),
        runtime=grows(1),
    shell:
        "touch -c {output:q} 2> {log:q}"
