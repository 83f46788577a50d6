# A curator's update: read, deduplicate, rank and cut off.


rule read_records:
    """Read the history and the candidates, and find the duplicates."""
    input:
        recipe=recipe("read_records"),
        fetched=results("fetch"),
    output:
        records=WORK / "{name}/records.parquet",
        duplicates=OUT / "{name}/duplicates.csv",
        skipped=OUT / "{name}/skipped.csv",
    log:
        LOGS / "{name}/read_records.log",
    wildcard_constraints:
        name=one_of(RUN.collections),
    priority: 1
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory_for_files(500, 20),
        runtime=grows_with_files(5, 0.1),
    params:
        command=command,
    shell:
        "{params.command} {log:q}"


rule rank:
    """Rank the candidates, place the cut-offs and run the stopping test."""
    input:
        recipe=recipe("rank"),
        records=WORK / "{name}/records.parquet",
        vectors=record_vectors,
    output:
        ranking=WORK / "{name}/ranking.parquet",
        findings=WORK / "{name}/ranking.json",
        counts=report(
            OUT / "{name}/counts.csv", caption="../report/counts.rst", category="{name}", subcategory="Tables"
        ),
        second_look=OUT / "{name}/second_look.csv",
    log:
        LOGS / "{name}/rank.log",
    priority: 1
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(700, 40),
        runtime=grows(10, 0.2),
    params:
        command=command,
    shell:
        "{params.command} {log:q}"


rule export:
    """Write the ranked list as CSV, xlsx and RIS."""
    input:
        recipe=recipe("export"),
        records=WORK / "{name}/records.parquet",
        ranking=WORK / "{name}/ranking.parquet",
    output:
        manifest=WORK / "{name}/export.manifest.json",
    log:
        LOGS / "{name}/export.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(500, 8),
        runtime=grows(5, 0.05),
    params:
        command=command,
    shell:
        "{params.command} {log:q}"
