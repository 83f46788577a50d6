# Sheets go into the journal here, where Snakemake runs. Later jobs read a snapshot, so the page can go on meanwhile.
rule take_decisions:
    """Add what is new in the files of decisions to a collection's journal."""
    input:
        files=user_files("take_decisions"),
        recipe=intake_recipe("take_decisions"),
        records=WORK / "{name}/records.parquet",
    output:
        snapshot=WORK / "{name}/journal.csv",
        seen=WORK / "{name}/journal.json",
    log:
        LOGS / "{name}/take_in.log",
    wildcard_constraints:
        name=one_of(RUN.collections),
    priority: 1
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(500, 8),
        runtime=grows(5),
    params:
        launch=LAUNCH,
    shell:
        "{params.launch} take_decisions.py --log {log:q} --name={wildcards.name:q} --recipe {input.recipe:q}"
        " --records {input.records:q} --snapshot {output.snapshot:q} --seen {output.seen:q}"


rule take_corrections:
    """Add what is new in the files of corrections to a data set's journal."""
    input:
        files=user_files("take_corrections"),
        recipe=intake_recipe("take_corrections"),
        fetched=fetched,
    output:
        snapshot=WORK / "{name}/journal.csv",
        seen=WORK / "{name}/journal.json",
    log:
        LOGS / "{name}/take_in.log",
    wildcard_constraints:
        name=one_of(RUN.datasets),
    priority: 1
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory_for_files(500, 25),
        runtime=grows_with_files(5, 0.1),
    params:
        launch=LAUNCH,
        downloads=DOWNLOADS,
    shell:
        "{params.launch} take_corrections.py --log {log:q} --recipe {input.recipe:q} --fetched {input.fetched:q}"
        " --downloads {params.downloads:q} --snapshot {output.snapshot:q} --seen {output.seen:q}"
