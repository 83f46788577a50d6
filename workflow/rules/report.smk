# Figures and the report.


rule draw:
    """Draw a data set's or a collection's figures."""
    input:
        recipe=recipe("draw"),
        results=results("advise", "rank", "evaluate", "history"),
    output:
        folder=report(
            directory(OUT / "{name}/figures"),
            patterns=["{figure}.png"],
            caption="../report/figure.rst",
            category="{name}",
            subcategory="Figures",
        ),
        manifest=WORK / "{name}/figures.manifest.json",
    log:
        LOGS / "{name}/draw.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(900),
        runtime=grows(10),
    params:
        command=command,
    shell:
        "{params.command} {log:q}"


rule report:
    """Write the self-contained report and its summary."""
    input:
        recipe=recipe("report"),
        parts=report_parts,
    output:
        html=report(OUT / "report.html", caption="../report/workflow.rst", category="Report"),
        summary=OUT / "summary.json",
    log:
        LOGS / "report.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(800),
        runtime=grows(5),
    params:
        command=command,
    shell:
        "{params.command} {log:q}"
