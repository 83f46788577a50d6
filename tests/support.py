"""Helpers that several test files use."""

import csv
import io
import json
import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
EXAMPLE = ROOT / "resources" / "example"
SHARED = Path(os.environ.get("CORPUSCOPE_DATA", ROOT.parent / "shared"))
needs_data = pytest.mark.skipif(not SHARED.is_dir(), reason=f"the real data sets are not in {SHARED}")

CORPUSCOPE = [sys.executable, "-m", "corpuscope"]
# The least that still takes every path through the workflow.
TINY = {
    "encoder": "lexical",
    "folds": 2,
    "network": {"max_epochs": 8, "hidden_units": 32},
    "size": {"points": 2},
    "split": {"seeds": 1},
    "noise": {"levels": [0.2]},
    "report": {"dpi": 50},
}


def corpuscope(*arguments, cwd, succeed=True, **options):
    command = [*CORPUSCOPE, *map(str, arguments)]
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False, **options)
    assert "Traceback" not in result.stderr, result.stderr
    assert (result.returncode == 0) == succeed, result.stdout + result.stderr
    return result


def error_line(result):
    (line,) = (line for line in result.stderr.splitlines() if line.startswith("error: "))
    return line


def example_rows(name="synthetic_rulings.csv"):
    with (EXAMPLE / name).open(encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream))


def cells(file, *columns):
    """The text in some columns of a published table, as a tuple for each row."""
    with file.open(encoding="utf-8-sig", newline="") as stream:
        return [tuple(row[column] for column in columns) for row in csv.DictReader(stream)]


def as_csv(rows, **dialect):
    text = io.StringIO()
    writer = csv.DictWriter(text, rows[0], **dialect)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def write_config(folder, **settings):
    (folder / "config.yaml").write_text(json.dumps(TINY | {"datasets": [], "collections": []} | settings))


def results_of(out):
    """Every table and the summary, as bytes."""
    files = [out / "summary.json", *out.glob("*/*.csv")]
    return {file.relative_to(out).as_posix(): file.read_bytes() for file in files}


def job_times(out):
    """Each job rewrites its log, so the logs' times tell which jobs ran."""
    logs = (log for log in out.glob("logs/**/*.log") if "recipes" not in log.relative_to(out).parts)
    return {log: log.stat().st_mtime_ns for log in logs}


def jobs_since(out, before):
    """A count of the jobs that have run, by "name/rule"."""
    ran = [log.relative_to(out / "logs").parts for log, time in job_times(out).items() if before.get(log) != time]
    return Counter("/".join(parts[:2]).partition(".")[0] for parts in ran)
