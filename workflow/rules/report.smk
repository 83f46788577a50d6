# Figures and the report. Only the last job writes outside _work, so a failed run leaves the old results whole.


rule draw_audit:
    """Draw a data set's figures."""
    input:
        recipe=recipe("draw_audit"),
        corpus=WORK / "{name}/corpus.parquet",
        tables=stored("tables"),
        findings=stored("findings"),
    output:
        folder=report(
            directory(WORK / "{name}/figures"),
            patterns=["{figure}.png"],
            caption="../report/figure.rst",
            category="{name}",
            subcategory="Figures",
        ),
        manifest=WORK / "{name}/figures.json",
    log:
        LOGS / "{name}/draw.log",
    wildcard_constraints:
        name=one_of(RUN.datasets),
    group:
        "drawing"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(900),
        runtime=grows(10),
    params:
        launch=LAUNCH,
    shell:
        "{params.launch} draw_audit.py --log {log:q} --name={wildcards.name:q} --recipe {input.recipe:q}"
        " --corpus {input.corpus:q} --tables {input.tables:q} --findings {input.findings:q}"
        " --folder {output.folder:q} --manifest {output.manifest:q}"


rule draw_screening:
    """Draw a collection's figures."""
    input:
        recipe=recipe("draw_screening"),
        ranking=WORK / "{name}/ranking.parquet",
        tables=stored("tables"),
        findings=stored("findings"),
    output:
        folder=report(
            directory(WORK / "{name}/figures"),
            patterns=["{figure}.png"],
            caption="../report/figure.rst",
            category="{name}",
            subcategory="Figures",
        ),
        manifest=WORK / "{name}/figures.json",
    log:
        LOGS / "{name}/draw.log",
    wildcard_constraints:
        name=one_of(RUN.collections),
    group:
        "drawing"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(900),
        runtime=grows(10),
    params:
        launch=LAUNCH,
    shell:
        "{params.launch} draw_screening.py --log {log:q} --name={wildcards.name:q} --recipe {input.recipe:q}"
        " --ranking {input.ranking:q} --tables {input.tables:q} --findings {input.findings:q}"
        " --folder {output.folder:q} --manifest {output.manifest:q}"


rule report:
    """Write the report and its summary, and publish them with every table, figure and sheet."""
    input:
        recipe=recipe("report"),
        stored=everything_stored,
    output:
        html=report(WORK / WHOLE_RUN / "report.html", caption="../report/workflow.rst", category="Report"),
        copies=report(
            directory(WORK / WHOLE_RUN / "tables"),
            patterns=["{item}/{table}.csv"],
            caption="../report/table.rst",
            category="{item}",
            subcategory="Tables",
        ),
        manifest=WORK / WHOLE_RUN / folder.MANIFEST,
    log:
        LOGS / "report.log",
    group:
        "drawing"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(800, 1.5),
        runtime=grows(5, 0.01),
    params:
        launch=LAUNCH,
        out=lambda wildcards, output: Path(output.manifest).parents[2],
    shell:
        "{params.launch} report.py --log {log:q} --recipe {input.recipe:q} --out {params.out:q}"
        " --html {output.html:q} --copies {output.copies:q} --manifest {output.manifest:q}"
