"""`snakemake --logger corpuscope`: Snakemake's events as lines of JSON, for the command line to follow."""

import json
import sys
from logging import ERROR, LogRecord
from typing import Any

from snakemake_interface_logger_plugins.base import LogHandlerBase
from snakemake_interface_logger_plugins.common import LogEvent

MARK = "corpuscope event: "


def event_of(record: LogRecord) -> dict[str, Any] | None:
    fields = vars(record)
    match fields.get("event"):
        case LogEvent.RUN_INFO if "stats" in fields:
            return {"kind": "progress", "done": 0, "total": fields["stats"]["total"]}
        case LogEvent.PROGRESS:
            return {"kind": "progress", "done": fields["done"], "total": fields["total"]}
        case LogEvent.JOB_ERROR:
            return {"kind": "job_failed", "logs": list(map(str, fields["log"]))}
        case LogEvent.GROUP_ERROR:
            return {"kind": "job_failed", "logs": [str(log) for job in fields["job_error_info"] for log in job["log"]]}
    if "output_folder" in fields:
        return {"kind": "started", "out": fields["output_folder"], "directory": fields["directory"]}
    if "cluster_failed" in fields:
        return {"kind": "cluster_failed", "message": record.getMessage()}
    if record.levelno >= ERROR:
        return {"kind": "error", "exception": fields.get("exception", ""), "message": record.getMessage()}
    return None


class LogHandler(LogHandlerBase):
    writes_to_stream = has_filter = has_formatter = True
    writes_to_file = needs_rulegraph = False

    def emit(self, record: LogRecord) -> None:
        if event := event_of(record):
            sys.stderr.write(f"{MARK}{json.dumps(event)}\n")
            sys.stderr.flush()
