# Read a data set, fan out the fits, and gather their scores.


rule read_corpus:
    """Read the labelled text, apply corrections and assign the folds."""
    input:
        files=user_files("read_corpus"),
        recipe=recipe("read_corpus"),
        snapshot=journal_snapshot,
        fetched=fetched,
    output:
        corpus=WORK / "{name}/corpus.parquet",
    log:
        LOGS / "{name}/read_corpus.log",
    priority: 1
    group:
        "reading"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory_for_files(500, 25),
        runtime=grows_with_files(5, 0.1),
    params:
        launch=LAUNCH,
        downloads=DOWNLOADS,
        checks=lambda wildcards: UNMADE_CHECKS if wildcards.name in RUN.config.catalogue.datasets else [],
    shell:
        "{params.launch} read_corpus.py --log {log:q} --name={wildcards.name:q} --recipe {input.recipe:q}"
        " --fetched {input.fetched:q} --downloads {params.downloads:q} --checks {params.checks:q}"
        " --snapshot {input.snapshot:q} --corpus {output.corpus:q}"


rule describe:
    """Give an account of the data as read, and set the pool aside."""
    input:
        files=user_files("describe"),
        recipe=recipe("describe"),
        snapshot=journal_snapshot,
        fetched=fetched,
        corpus=WORK / "{name}/corpus.parquet",
    output:
        pool=WORK / "{name}/pool.parquet",
        votes=VOTES,
        labels=TABLES / "labels.parquet",
        decided=[TABLES / f"{table}.parquet" for table in ("corrected", "journal", "unplaced")],
        skipped=TABLES / "skipped.parquet",
        facts=WORK / "{name}/facts.json",
    log:
        LOGS / "{name}/describe.log",
    wildcard_constraints:
        name=one_of(RUN.datasets),
    group:
        "reading"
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
        "{params.launch} describe.py --log {log:q} --recipe {input.recipe:q} --fetched {input.fetched:q}"
        " --downloads {params.downloads:q} --corpus {input.corpus:q} --pool {output.pool:q}"
        " --votes {output.votes:q} --labels {output.labels:q} --decided {output.decided:q}"
        " --name={wildcards.name:q} --snapshot {input.snapshot:q}"
        " --skipped {output.skipped:q} --facts {output.facts:q}"


rule read_predictions:
    """Match the held-out predictions of the user's own model to the rows."""
    input:
        files=user_files("read_predictions"),
        recipe=recipe("read_predictions"),
        corpus=WORK / "{name}/corpus.parquet",
    output:
        predictions=WORK / "{name}/predictions.parquet",
    log:
        LOGS / "{name}/read_predictions.log",
    group:
        "reading"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(500, 25),
        runtime=grows(5, 0.1),
    params:
        launch=LAUNCH,
    shell:
        "{params.launch} read_predictions.py --log {log:q} --recipe {input.recipe:q} --corpus {input.corpus:q}"
        " --predictions {output.predictions:q}"


rule fit:
    """Train one model for one trial of one study."""
    input:
        recipe=recipe("fit-{model}-{series}"),
        corpus=WORK / "{name}/corpus.parquet",
        vectors=WORK / "{name}/vectors/{encoder}.parquet",
    output:
        predictions=WORK / "{name}/fits/{model}/{encoder}/{series}.{step}.{fold}.{repeat}.parquet",
    log:
        LOGS / "{name}/fits/{model}/{encoder}/{series}.{step}.{fold}.{repeat}.log",
    benchmark:
        LOGS / "{name}/fits/{model}/{encoder}/{series}.{step}.{fold}.{repeat}.tsv"
    wildcard_constraints:
        model=one_of(MODELS),
        series=r"\w+",
        fold="[0-9]+",
        repeat="[0-9]+",
    group:
        "fits"
    conda:
        TRAINING_ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory_for_fit(lambda wildcards: RUN.cost_of_fit(wildcards.model)),
        runtime=by_wildcards(lambda wildcards: grows(*RUN.cost_of_fit(wildcards.model).minutes)),
    params:
        launch=LAUNCH,
    shell:
        "{params.launch} fit.py --log {log:q} --recipe={input.recipe:q} --corpus {input.corpus:q}"
        " --vectors {input.vectors:q} --series={wildcards.series:q}"
        " --step={wildcards.step:q} --fold={wildcards.fold:q} --repeat={wildcards.repeat:q}"
        " --predictions {output.predictions:q}"


rule score:
    """Score every fit of the main model, overall and by class."""
    input:
        recipe=recipe("score"),
        corpus=WORK / "{name}/corpus.parquet",
        fits=scored_fits,
    output:
        overall=TABLES / "overall.parquet",
        scores=TABLES / "scores.parquet",
    log:
        LOGS / "{name}/score.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(500, 10),
        runtime=grows(5, 0.05),
    params:
        launch=LAUNCH,
    shell:
        "{params.launch} score.py --log {log:q} --recipe {input.recipe:q} --corpus {input.corpus:q}"
        " --fits {input.fits:q} --overall {output.overall:q} --scores {output.scores:q}"


rule fit_chosen:
    """Train the recommended model for one trial. Which model that is, a job has found by now."""
    input:
        recipe=recipe("fit_chosen"),
        corpus=WORK / "{name}/corpus.parquet",
        vectors=compared_vectors,
        choice=FINDINGS / "choice.json",
    output:
        predictions=WORK / "{name}/fits/recommended/{series}.{step}.{fold}.parquet",
    log:
        LOGS / "{name}/fits/recommended/{series}.{step}.{fold}.log",
    benchmark:
        LOGS / "{name}/fits/recommended/{series}.{step}.{fold}.tsv"
    wildcard_constraints:
        series=r"\w+",
        step=r"[\d.]+",
        fold="[0-9]+",
    group:
        "chosen"
    conda:
        TRAINING_ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory_for_fit(lambda wildcards: MODELS["context"]),
        runtime=grows(*MODELS["context"].minutes),
    params:
        launch=LAUNCH,
    shell:
        "{params.launch} fit_chosen.py --log {log:q} --recipe {input.recipe:q} --corpus {input.corpus:q}"
        " --vectors {input.vectors:q} --choice {input.choice:q} --series={wildcards.series:q}"
        " --step={wildcards.step:q} --fold={wildcards.fold:q} --predictions {output.predictions:q}"


# In no group, since one failure deletes a group's finished fits.
for key, estimator in RUN.config.estimators.items():

    rule:
        name:
            f"fit_{key}_estimator"
        input:
            recipe=recipe("fit-{model}-{series}"),
            corpus=WORK / "{name}/corpus.parquet",
            vectors=WORK / "{name}/vectors/{encoder}.parquet",
        output:
            predictions=WORK / "{name}/fits/{model}/{encoder}/{series}.{step}.{fold}.{repeat}.parquet",
        log:
            LOGS / "{name}/fits/{model}/{encoder}/{series}.{step}.{fold}.{repeat}.log",
        benchmark:
            LOGS / "{name}/fits/{model}/{encoder}/{series}.{step}.{fold}.{repeat}.tsv"
        wildcard_constraints:
            model=key,
            series=r"\w+",
            fold="[0-9]+",
            repeat="[0-9]+",
        conda:
            str(estimator.conda or ENVIRONMENT)
        threads: estimator.threads
        resources:
            **{"mem_mb": memory(4000, 10), "runtime": grows(60)} | estimator.resources,
        params:
            launch=lambda wildcards, threads: f"env CORPUSCOPE_WARM= CORPUSCOPE_THREADS={threads} {LAUNCH(wildcards)}",
        shell:
            "{params.launch} fit.py --log {log:q} --recipe={input.recipe:q} --corpus {input.corpus:q}"
            " --vectors {input.vectors:q} --series={wildcards.series:q} --step={wildcards.step:q}"
            " --fold={wildcards.fold:q} --repeat={wildcards.repeat:q} --predictions {output.predictions:q}"
