# Turn vectors and scores into answers.


rule homogeneity:
    """Count the labels of each sentence's nearest neighbours."""
    input:
        recipe=recipe("homogeneity"),
        corpus=WORK / "{name}/corpus.parquet",
        vectors=WORK / "{name}/corpus.vectors.parquet",
    output:
        homogeneity=OUT / "{name}/homogeneity.csv",
    log:
        LOGS / "{name}/homogeneity.log",
    priority: 1
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(600, 4),
        runtime=grows(5, 0.05),
    params:
        command=command,
    shell:
        "{params.command} {log:q}"


rule forecast:
    """Extend the size curves, and test the method on their first half."""
    input:
        recipe=recipe("forecast"),
        corpus=WORK / "{name}/corpus.parquet",
        overall=OUT / "{name}/overall.csv",
        scores=OUT / "{name}/scores.csv",
    output:
        forecast=OUT / "{name}/forecast.csv",
        backtest=OUT / "{name}/backtest.csv",
        facts=WORK / "{name}/forecast.json",
    log:
        LOGS / "{name}/forecast.log",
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


rule leakage:
    """Find copies of a text in other folds, and with other labels."""
    input:
        recipe=recipe("leakage"),
        corpus=WORK / "{name}/corpus.parquet",
    output:
        leakage=OUT / "{name}/leakage.csv",
        facts=WORK / "{name}/leakage.json",
    log:
        LOGS / "{name}/leakage.log",
    priority: 1
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(500, 60),
        runtime=grows(5, 0.5),
    params:
        command=command,
    shell:
        "{params.command} {log:q}"


rule suspects:
    """Rank every label by the evidence against it."""
    input:
        recipe=recipe("suspects"),
        corpus=WORK / "{name}/corpus.parquet",
        vectors=WORK / "{name}/corpus.vectors.parquet",
    output:
        suspects=OUT / "{name}/suspects.csv",
        evidence=WORK / "{name}/suspects.parquet",
    log:
        LOGS / "{name}/suspects.log",
    priority: 1
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(600, 7),
        runtime=grows(10, 0.2),
    params:
        command=command,
    shell:
        "{params.command} {log:q}"


rule review:
    """Write the workbook in which the suspects are corrected."""
    input:
        recipe=recipe("review"),
        corpus=WORK / "{name}/corpus.parquet",
        evidence=WORK / "{name}/suspects.parquet",
    output:
        manifest=WORK / "{name}/review.manifest.json",
    log:
        LOGS / "{name}/review.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(400, 20),
        runtime=grows(5),
    params:
        command=command,
    shell:
        "{params.command} {log:q}"


rule annotate:
    """Rank the unlabelled sentences and documents."""
    input:
        recipe=recipe("annotate"),
        corpus=WORK / "{name}/corpus.parquet",
        vectors=WORK / "{name}/corpus.vectors.parquet",
        pool=WORK / "{name}/pool.parquet",
        pool_vectors=WORK / "{name}/pool.vectors.parquet",
    output:
        sentences=OUT / "{name}/annotate_sentences.csv",
        documents=OUT / "{name}/annotate_documents.csv",
    log:
        LOGS / "{name}/annotate.log",
    priority: 1
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(500, 4),
        runtime=grows(5, 0.05),
    params:
        command=command,
    shell:
        "{params.command} {log:q}"


rule advise:
    """Gather a data set's findings, and give each class a verdict."""
    input:
        recipe=recipe("advise"),
        corpus=WORK / "{name}/corpus.parquet",
        vectors=WORK / "{name}/corpus.vectors.parquet",
        results=results("score", "homogeneity", "forecast", "leakage", "suspects", "annotate"),
    output:
        classes=report(
            OUT / "{name}/classes.csv", caption="../report/classes.rst", category="{name}", subcategory="Tables"
        ),
        findings=WORK / "{name}/findings.json",
    log:
        LOGS / "{name}/advise.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(500, 3),
        runtime=grows(5),
    params:
        command=command,
    shell:
        "{params.command} {log:q}"
