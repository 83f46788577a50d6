"""The workflow as a module, between a rule that makes its data and one that reads its results."""

import subprocess
import sys

from support import ROOT, TINY, as_csv, cells, example_rows

CONFIG = TINY | {"studies": ["split"], "datasets": ["x"], "catalogue": {"datasets": {"x": {"files": "data/x.csv"}}}}
SNAKEFILE = f"""
module corpuscope:
    snakefile: {str(ROOT / "Snakefile")!r}
    config: {CONFIG!r}

rule all:
    input: "labels.csv"

use rule * from corpuscope as audit_*

rule clean:
    input: "raw.csv"
    output: "data/x.csv"
    shell: "cp {{input}} {{output}}"

rule read:
    input: "results/x/labels.csv", "results/x/figures/fig3_split.svg", "results/report.html"
    output: "labels.csv"
    shell: "grep -q '<svg' {{input[1]}} && cp {{input[0]}} {{output}}"
"""


def test_raw_data_goes_through_in_one_run_and_only_when_it_changes(tmp_path, write):
    def snakemake(*arguments):
        command = [sys.executable, "-m", "snakemake", "--cores", "2", *arguments]
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert result.returncode == 0, result.stderr[-3000:]
        return result.stdout + result.stderr

    def rows():
        return sum(int(count) for (count,) in cells(tmp_path / "labels.csv", "rows"))

    write("Snakefile", SNAKEFILE)
    write("raw.csv", as_csv(example_rows()[:150]))
    assert "audit_fit" in snakemake("--dry-run")
    assert "audit_fit" in snakemake("--dag")
    snakemake("--summary")
    assert sorted(file.name for file in tmp_path.iterdir()) == [".snakemake", "Snakefile", "raw.csv"]
    snakemake()
    assert rows() == 150
    assert "Nothing to be done" in snakemake()
    write("raw.csv", as_csv(example_rows()[:200]))
    snakemake()
    assert rows() == 200
    assert "Nothing to be done" in snakemake()
