# A curator's update: read, deduplicate, rank and cut off.


rule read_records:
    """Read the history and the candidates, and find the duplicates."""
    input:
        files=user_files("read_records"),
        recipe=recipe("read_records"),
        fetched=fetched,
    output:
        records=WORK / "{name}/records.parquet",
        duplicates=TABLES / "duplicates.parquet",
        possible=TABLES / "possible_duplicates.parquet",
        pairs=WORK / "{name}/pairs.parquet",
        skipped=TABLES / "skipped.parquet",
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
        launch=LAUNCH,
        downloads=DOWNLOADS,
    shell:
        "{params.launch} read_records.py --log {log:q} --recipe {input.recipe:q} --fetched {input.fetched:q}"
        " --downloads {params.downloads:q} --records {output.records:q} --duplicates {output.duplicates:q}"
        " --possible {output.possible:q} --pairs {output.pairs:q} --skipped {output.skipped:q}"


rule calibrate:
    """Score the history out of fold. That is most of the training, and new decisions do not repeat it."""
    input:
        recipe=recipe("calibrate"),
        records=WORK / "{name}/records.parquet",
        vectors=main_vectors,
    output:
        validation=WORK / "{name}/validation.parquet",
        settled=WORK / "{name}/settled.parquet",
    log:
        LOGS / "{name}/calibrate.log",
    priority: 1
    group:
        "ranking"
    conda:
        ENVIRONMENT
    threads: 2
    resources:
        mem_mb=memory(700, 8),
        runtime=grows(10, 0.1),
    params:
        launch=LAUNCH,
    shell:
        "{params.launch} calibrate.py --log {log:q} --recipe {input.recipe:q} --records {input.records:q}"
        " --vectors {input.vectors:q} --validation {output.validation:q} --settled {output.settled:q}"


rule rank:
    """Make the ledger of decisions, rank the candidates, place the cut-offs and run the stopping test."""
    input:
        files=user_files("rank"),
        recipe=recipe("rank"),
        snapshot=WORK / "{name}/journal.csv",
        records=WORK / "{name}/records.parquet",
        vectors=main_vectors,
        validation=WORK / "{name}/validation.parquet",
        settled=WORK / "{name}/settled.parquet",
    output:
        ranking=WORK / "{name}/ranking.parquet",
        findings=FINDINGS / "rank.json",
        ledger=WORK / "{name}/ledger.json",
        settings=WORK / "{name}/settings.json",  # for the reading page
        tables=[TABLES / f"{table}.parquet" for table in SCREENING_TABLES["rank"]],
    log:
        LOGS / "{name}/rank.log",
    wildcard_constraints:
        name=one_of(RUN.collections),
    priority: 1
    group:
        "ranking"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(700, 8),
        runtime=grows(10, 0.2),
    params:
        launch=LAUNCH,
    shell:
        "{params.launch} rank.py --log {log:q} --recipe {input.recipe:q} --records {input.records:q}"
        " --vectors {input.vectors:q} --validation {input.validation:q} --ranking {output.ranking:q}"
        " --findings {output.findings:q} --ledger {output.ledger:q} --settings {output.settings:q}"
        " --name={wildcards.name:q} --snapshot {input.snapshot:q} --settled {input.settled:q} --tables {output.tables:q}"


rule suggest:
    """Suggest codes, and test the suggestions on the papers that have been coded."""
    input:
        files=user_files("suggest"),
        recipe=recipe("suggest"),
        records=WORK / "{name}/records.parquet",
        ledger=WORK / "{name}/ledger.json",
    output:
        suggestions=WORK / "{name}/suggestions.parquet",
        tables=[TABLES / f"{table}.parquet" for table in SCREENING_TABLES["suggest"]],
        findings=FINDINGS / "suggest.json",
    log:
        LOGS / "{name}/suggest.log",
    group:
        "ranking"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(700, 20),
        runtime=grows(10, 0.2),
    params:
        launch=LAUNCH,
    shell:
        "{params.launch} suggest.py --log {log:q} --recipe {input.recipe:q} --records {input.records:q}"
        " --ledger {input.ledger:q} --suggestions {output.suggestions:q} --tables {output.tables:q}"
        " --findings {output.findings:q}"


rule export:
    """Write the sheets of every stage."""
    input:
        recipe=recipe("export"),
        suggestions=suggestions,
        records=WORK / "{name}/records.parquet",
        ranking=WORK / "{name}/ranking.parquet",
        ledger=WORK / "{name}/ledger.json",
        possible=TABLES / "possible_duplicates.parquet",
        pairs=WORK / "{name}/pairs.parquet",
    output:
        sheets=[SHEETS / file for file in SHEET_FILES.values() if file not in DATABASE.values()],
        team=directory(SHEETS / "team"),  # the sheets that were passed back may name further screeners
        decisions=TABLES / "ledger.parquet",
        conflicts=TABLES / "conflicts.parquet",
        overview=TABLES / "ranked.parquet",
    log:
        LOGS / "{name}/export.log",
    group:
        "ranking"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(500, 8),
        runtime=grows(5, 0.05),
    params:
        launch=LAUNCH,
    shell:
        "{params.launch} export.py --log {log:q} --records {input.records:q} --ranking {input.ranking:q}"
        " --ledger {input.ledger:q} --possible {input.possible:q} --pairs {input.pairs:q} --sheets {output.sheets:q}"
        " --team {output.team:q} --decisions {output.decisions:q} --conflicts {output.conflicts:q}"
        " --overview {output.overview:q} --recipe {input.recipe:q} --suggestions {input.suggestions:q}"


rule database:
    """Write what outlasts the review: the database and next year's history."""
    input:
        recipe=recipe("database"),
        findings=FINDINGS / "rank.json",
        records=WORK / "{name}/records.parquet",
        ledger=WORK / "{name}/ledger.json",
    output:
        files=[SHEETS / file for file in DATABASE.values()],
        history=TABLES / "next_history.parquet",
    log:
        LOGS / "{name}/database.log",
    group:
        "ranking"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(500, 8),
        runtime=grows(5, 0.05),
    params:
        launch=LAUNCH,
    shell:
        "{params.launch} database.py --log {log:q} --records {input.records:q} --ledger {input.ledger:q}"
        " --findings {input.findings:q} --files {output.files:q} --history {output.history:q}"
