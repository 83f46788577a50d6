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
    group:
        "replays"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(700, 60),
        runtime=grows(10, 0.2),
    params:
        launch=LAUNCH,
    shell:
        "{params.launch} replay.py --log {log:q} --recipe {input.recipe:q} --records {input.records:q}"
        " --ranker={wildcards.ranker:q} --fields={wildcards.fields:q} --scores {output.scores:q}"


rule evaluate:
    """Measure effort and gain for each update and ranker."""
    input:
        recipe=recipe("evaluate"),
        records=WORK / "{name}/records.parquet",
        ranking=WORK / "{name}/ranking.parquet",
        replays=expand(
            WORK / "{{name}}/replay.{ranker}.{fields}.parquet", ranker=["svr", "logistic"], fields=["both", "titles"]
        ),
    output:
        tables=[TABLES / f"{table}.parquet" for table in SCREENING_TABLES["evaluate"]],
        findings=FINDINGS / "evaluate.json",
    log:
        LOGS / "{name}/evaluate.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(500, 10),
        runtime=grows(5),
    params:
        launch=LAUNCH,
    shell:
        "{params.launch} evaluate.py --log {log:q} --recipe {input.recipe:q} --records {input.records:q}"
        " --ranking {input.ranking:q} --replays {input.replays:q} --tables {output.tables:q}"
        " --findings {output.findings:q}"


rule history:
    """Vary the amount of history and the errors in it."""
    input:
        recipe=recipe("history"),
        records=WORK / "{name}/records.parquet",
        vectors=main_vectors,
    output:
        history=TABLES / "history.parquet",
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
        launch=LAUNCH,
    shell:
        "{params.launch} history.py --log {log:q} --recipe {input.recipe:q} --records {input.records:q}"
        " --vectors {input.vectors:q} --history {output.history:q}"
