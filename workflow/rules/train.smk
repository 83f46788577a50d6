# Read a data set, fan out the fits, and gather their scores.

USES_KERAS = RUN.config.network.trainer == "keras"


rule read_corpus:
    """Read the labelled text, apply corrections and assign the folds."""
    input:
        recipe=recipe("read_corpus"),
        fetched=results("fetch"),
    output:
        corpus=WORK / "{name}/corpus.parquet",
        pool=WORK / "{name}/pool.parquet",
        labels=report(
            OUT / "{name}/labels.csv", caption="../report/labels.rst", category="{name}", subcategory="Tables"
        ),
        skipped=OUT / "{name}/skipped.csv",
    log:
        LOGS / "{name}/read_corpus.log",
    wildcard_constraints:
        name=one_of(RUN.datasets),
    priority: 1
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory_for_files(500, 25),
        runtime=grows_with_files(5, 0.1),
    params:
        command=command,
    shell:
        "{params.command} {log:q}"


rule fit:
    """Train the network for one trial of one study."""
    input:
        recipe=recipe("fit"),
        corpus=WORK / "{name}/corpus.parquet",
        vectors=WORK / "{name}/corpus.vectors.parquet",
    output:
        predictions=WORK / "{name}/fits/{study}.{step}.{fold}.{repeat}.parquet",
    log:
        LOGS / "{name}/fits/{study}.{step}.{fold}.{repeat}.log",
    wildcard_constraints:
        study="[a-z_]+",
        fold="[0-9]+",
        repeat="[0-9]+",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(1500 if USES_KERAS else 200, 3),
        runtime=grows(10 if USES_KERAS else 2, 0.04),
    params:
        command=command,
    shell:
        "{params.command} {log:q}"


rule score:
    """Score every fit, overall and by class."""
    input:
        recipe=recipe("score"),
        corpus=WORK / "{name}/corpus.parquet",
        fits=fits,
    output:
        overall=report(
            OUT / "{name}/overall.csv", caption="../report/overall.rst", category="{name}", subcategory="Tables"
        ),
        scores=OUT / "{name}/scores.csv",
        trust=WORK / "{name}/trust.json",
    log:
        LOGS / "{name}/score.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(500, 10),
        runtime=grows(5, 0.05),
    params:
        command=command,
    shell:
        "{params.command} {log:q}"
