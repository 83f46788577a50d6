# Replay past updates, whose right answers are known.


rule replay:
    """Score the updates by the paper's method."""
    input:
        recipe=recipe("replay"),
        records=WORK / "{name}/records.parquet",
    output:
        scores=WORK / "{name}/replay.{ranker}.{fields}.parquet",
    log:
        LOGS / "{name}/replay.{ranker}.{fields}.log",
    priority: 1
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(700, 60),
        runtime=grows(10, 0.2),
    params:
        command=command,
    shell:
        "{params.command} {log:q}"


rule evaluate:
    """Measure effort and gain for each update and ranker."""
    input:
        recipe=recipe("evaluate"),
        records=WORK / "{name}/records.parquet",
        ranking=WORK / "{name}/ranking.parquet",
        replays=expand(WORK / "{{name}}/replay.{ranker}.{fields}.parquet", ranker=PAPER_RANKERS, fields=FIELDS),
    output:
        updates=OUT / "{name}/updates.csv",
        evaluation=report(
            OUT / "{name}/evaluation.csv", caption="../report/evaluation.rst", category="{name}", subcategory="Tables"
        ),
        gain=OUT / "{name}/gain.csv",
        thresholds=OUT / "{name}/thresholds.csv",
        findings=WORK / "{name}/evaluation.json",
    log:
        LOGS / "{name}/evaluate.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(500, 10),
        runtime=grows(5),
    params:
        command=command,
    shell:
        "{params.command} {log:q}"


rule history:
    """Vary the amount of history and the errors in it."""
    input:
        recipe=recipe("history"),
        records=WORK / "{name}/records.parquet",
        vectors=record_vectors,
    output:
        history=OUT / "{name}/history.csv",
    log:
        LOGS / "{name}/history.log",
    priority: 1
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(700, 40),
        runtime=grows(15, 1),
    params:
        command=command,
    shell:
        "{params.command} {log:q}"
