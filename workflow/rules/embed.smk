# Embed once; every later stage reads the vectors.


rule embed:
    """Embed the texts that the cache has not seen."""
    input:
        recipe=recipe("embed"),
        model=WORK / "model.json",
        texts=WORK / "{name}/{part}.parquet",
    output:
        vectors=WORK / "{name}/{part}.vectors.parquet",
    log:
        LOGS / "{name}/embed.{part}.log",
    wildcard_constraints:
        part="corpus|pool|records",
    priority: 1
    conda:
        ENVIRONMENT
    threads: 4
    resources:
        mem_mb=memory(700 if RUN.config.encoder in ("minilm", "lexical") else 3500, 120),
        runtime=grows(10, 3),
    params:
        command=command,
    shell:
        "{params.command} {log:q}"
