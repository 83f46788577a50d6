# Downloads run where Snakemake does, so that compute nodes need no network.


rule fetch:
    """Download a data set's pinned files, or copy them from the mirror."""
    input:
        recipe=recipe("fetch"),
    output:
        fetched=WORK / "{name}/fetched.json",
    log:
        LOGS / "{name}/fetch.log",
    priority: 2
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=grows(300),
        runtime=grows(30),
    params:
        command=command,
    shell:
        "{params.command} {log:q}"


rule fetch_model:
    """Put the encoder's files in the lasting cache."""
    input:
        recipe=recipe("fetch_model"),
    output:
        model=WORK / "model.json",
    log:
        LOGS / "fetch_model.log",
    priority: 2
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=grows(300),
        runtime=grows(120),
    params:
        command=command,
    shell:
        "{params.command} {log:q}"
