# One rule for each study in corpuscope.audit.studies, named after it. The study says what it reads and writes.

for key, study in {key: studies.load(key) for key in studies.STUDIES}.items():

    rule:
        name:
            key
        input:
            recipe=recipe(f"study-{key}"),
            corpus=WORK / "{name}/corpus.parquet",
            vectors=(
                compared_vectors
                if "compared vectors" in study.reads
                else main_vectors if "vectors" in study.reads else []
            ),
            votes=VOTES if "votes" in study.reads else [],
            predictions=users_predictions if "predictions" in study.reads else [],
            pool=pool_with_vectors if "pool" in study.reads else [],
            fits=fits_read_by(key),
            earlier_tables=tables_read_by(key),
            earlier_findings=findings_read_by(key),
        output:
            findings=FINDINGS / f"{key}.json",
            tables=[TABLES / f"{table}.parquet" for table in study.tables + study.kept],
            sheets=[SHEETS / file for file in study.sheets.values()],
            files=[WORK / "{name}/files" / file for file in study.files],
        log:
            LOGS / "{name}" / f"{key}.log",
        benchmark:
            LOGS / "{name}" / f"{key}.tsv"
        wildcard_constraints:
            name=one_of(RUN.datasets),
        group:
            study.group
        conda:
            TRAINING_ENVIRONMENT if study.trains else ENVIRONMENT
        threads: 1
        resources:
            mem_mb=memory(*study.memory_mb),
            runtime=grows(*study.minutes),
        params:
            launch=LAUNCH,
            study=key,
        shell:
            "{params.launch} study.py --log {log:q} --study {params.study:q} --recipe {input.recipe:q}"
            " --corpus {input.corpus:q} --vectors {input.vectors:q} --pool {input.pool:q} --fits {input.fits:q}"
            " --votes {input.votes:q} --predictions {input.predictions:q}"
            " --earlier-tables {input.earlier_tables:q} --earlier-findings {input.earlier_findings:q}"
            " --findings {output.findings:q} --tables {output.tables:q} --sheets {output.sheets:q} --files {output.files:q}"
