# Embed once; every later stage reads the vectors.


rule embed:
    """Embed the texts that the cache has not seen."""
    input:
        recipe=recipe("embed-{encoder}"),
        model=WORK / WHOLE_RUN / "encoders/{encoder}.json",
        texts=texts_to_embed,
    output:
        vectors=WORK / "{name}/{part}/{encoder}.parquet",
    log:
        LOGS / "{name}/embed.{part}.{encoder}.log",
    wildcard_constraints:
        part="vectors|pool_vectors",
        encoder=one_of(RUN.encoders),
    priority: 1
    conda:
        environment(any(RUN.encoder(key).backend == "hub" for key in RUN.encoders))
    threads: 4
    resources:
        mem_mb=by_wildcards(lambda wildcards: memory(700 if wildcards.encoder in ("minilm", "lexical") else 3500, 120)),
        runtime=grows(10, 3),
    params:
        launch=LAUNCH,
        encoder=encoder_name,
        cache=CACHE,
        checks=UNMADE_CHECKS,
    shell:
        "{params.launch} embed.py --log {log:q} --name={wildcards.name:q} --encoder {params.encoder:q}"
        " --model {input.model:q} --texts {input.texts:q} --cache {params.cache:q} --threads {threads}"
        " --checks {params.checks:q} --vectors {output.vectors:q}"


rule read_vectors:
    """Take the user's own embeddings in place of an encoder's."""
    input:
        files=user_files("read_vectors"),
        recipe=recipe("read_vectors"),
        texts=texts_to_embed,
        corpus=WORK / "{name}/corpus.parquet",
    output:
        vectors=WORK / "{name}/{part}" / f"{GIVEN}.parquet",
    log:
        LOGS / "{name}/read_vectors.{part}.log",
    wildcard_constraints:
        part="vectors|pool_vectors",
    priority: 1
    group:
        "reading"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(500, 3),
        runtime=grows(5, 0.02),
    params:
        launch=LAUNCH,
    shell:
        "{params.launch} read_vectors.py --log {log:q} --recipe {input.recipe:q} --texts {input.texts:q}"
        " --corpus {input.corpus:q} --vectors {output.vectors:q}"
