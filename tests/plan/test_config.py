import json
import re
import sys
from pathlib import Path

import pytest
import yaml
from support import ROOT

from corpuscope import InputError
from corpuscope.audit import studies
from corpuscope.plan.checks import check, check_inputs, check_installed
from corpuscope.plan.cluster import check_submittable
from corpuscope.plan.config import Config, parse_config
from corpuscope.plan.recipes import needs
from corpuscope.plan.recipes.code import reachable
from corpuscope.plan.run import Run
from corpuscope.report.schema import summary_schema


def test_config_yaml_shows_every_key_with_its_default():
    shown = yaml.safe_load((ROOT / "config.yaml").read_text())
    defaults = Config().model_dump()
    assert parse_config(shown | {"datasets": [], "collections": []}).model_dump() == defaults
    assert shown.keys() == defaults.keys()
    assert all(
        shown[key].keys() == value.keys()
        for key, value in defaults.items()
        if isinstance(value, dict) and key != "catalogue"
    )


def test_the_docs_name_every_key():
    page, schema = (ROOT / "docs" / "configuration.md").read_text(), Config.model_json_schema()
    keys = {key for section in (schema, *schema["$defs"].values()) for key in section["properties"]}
    assert {key for key in keys if not re.search(rf"[`.]{key}[`.]", page)} == set()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"encodr": "minilm"}, "unknown key 'encodr'; did you mean 'encoder'"),
        ({"noise": {"levels": [0.1, 30]}}, "noise.levels: .* less than or equal to 1, not '30'"),
        ({"studies": ["sizes"]}, "studies: .*'size'"),
        ({"datasets": ["bav"]}, "'bav' is not defined"),
        ({"datasets": ["../up"]}, "cannot name a folder"),
        ({"datasets": ["a"], "catalogue": {"datasets": {"a": {"files": "absent.csv"}}}}, "absent.csv: no such file"),
        ({"datasets": ["bva"], "mirror": "absent"}, "is not a folder"),
        ({}, "both empty"),
    ],
)
def test_a_bad_setting_is_named(settings, message):
    with pytest.raises(InputError, match=message):
        check(run := Run(parse_config(settings)))
        check_inputs(run)


def test_a_run_never_writes_over_its_input(write, tmp_path):
    for file in (write("a/labels.csv", "x"), tmp_path / "a"):
        with pytest.raises(InputError, match="would write over"):
            check(
                Run(parse_config({"datasets": "a", "out": tmp_path, "catalogue": {"datasets": {"a": {"files": file}}}}))
            )


def test_the_papers_study_has_a_job_for_each_count_fold_and_level():
    def count(study, **settings):
        trials = Run(parse_config({"datasets": "bva"} | settings)).scored_trials("bva")
        return sum(trial.study == study for trial in trials)

    assert [count(study) for study in ("size", "split", "noise_random")] == [40 * 5, 5 * 3, 13 * 5]
    assert [count(study, single_split=True) for study in ("size", "split", "noise_random")] == [40, 15, 13]
    assert [count(study, studies=["forecast"]) for study in ("size", "split")] == [200, 0]


def test_each_stage_hashes_the_code_that_it_runs_and_no_more():
    run = Run(parse_config({"datasets": "bva", "encoder": "minilm"}))
    run.name_encoders()
    stages = ["read_corpus", "embed-minilm", "fit-network-size", "score", "draw_audit", "report"]
    used = {}
    for stage in stages + [f"study-{study}" for study in studies.STUDIES]:
        script, needed = needs(run, "bva", stage)
        used[stage] = {file.name for file, _ in reachable(script, needed.code)}

    def stages_using(file):
        return {stage for stage, files in used.items() if file in files}

    training = {"fit-network-size", "study-sources", "study-choice", "study-final_model"}
    assert stages_using("kernels.py") == stages_using("keras_reference.py") == training
    assert (stages_using("onnx.py"), stages_using("style.py")) == ({"embed-minilm"}, {"draw_audit"})
    assert stages_using("words.py") & {"fit-network-size", "score"} == set()


@pytest.mark.parametrize(
    "code",
    [
        "import corpuscope.audit.stats.metrics\ncorpuscope.audit.stats.metrics.tally",
        "import corpuscope.audit.stats.metrics as m\nm.tally",
        "def main():\n    from corpuscope.audit.stats import (\n        metrics,\n    )\n    metrics.tally",
    ],
)
def test_every_way_to_import_is_followed(write, code):
    assert "metrics.py" in {file.name for file, _ in reachable(write("script.py", code))}


def test_the_published_schema_is_todays():
    assert json.loads((ROOT / "docs" / "summary.schema.json").read_text(encoding="utf-8")) == summary_schema()


def test_the_conda_environment_has_the_pinned_versions():
    pins = yaml.safe_load((ROOT / "envs" / "tensorflow.yaml").read_text())["dependencies"][-1]["pip"]
    assert set(pins) <= {pin for file in ROOT.glob("envs/requirements*.txt") for pin in file.read_text().splitlines()}


@pytest.mark.parametrize("settings", [{"encoder": "guse"}, {"encoder": "lexical", "network": {"trainer": "keras"}}])
def test_a_missing_tensorflow_gets_its_remedy(settings, monkeypatch):
    monkeypatch.setitem(sys.modules, "tensorflow", None)
    check_installed(Run(parse_config({"datasets": "bva", "encoder": "minilm"})))
    with pytest.raises(InputError, match=r"needs TensorFlow.*make paper"):
        check_installed(Run(parse_config({"datasets": "bva"} | settings)))


def test_a_cluster_takes_no_name_or_path_that_a_shell_would_read():
    check_submittable(["my data (v2) é&x"], [Path("/a b,c")])
    for name in ("$HOME", "a`b", 'a"b', "a,b"):
        with pytest.raises(InputError, match="Rename it"):
            check_submittable([name], [])
    with pytest.raises(InputError, match=r"/cost\$/results: a cluster job cannot take \$"):
        check_submittable([], [Path("/cost$/results")])


@pytest.mark.parametrize(
    ("kind", "key", "stages"),
    [
        ("datasets", "encoding", ["read_corpus", "describe"]),
        ("datasets", "missing", ["read_corpus", "describe"]),
        ("collections", "encoding", ["read_records", "take_decisions"]),
    ],
)
def test_a_reading_option_is_part_of_each_stage_that_reads(write, kind, key, stages):
    file = write("a.csv", "text,label\n")
    entry = {"files": file} if kind == "datasets" else {"history": file, "candidates": file}
    before, after = (
        Run(parse_config({kind: ["a"], "catalogue": {kind: {"a": entry | change}}})) for change in ({}, {key: "cp850"})
    )
    assert all(needs(before, "a", stage) != needs(after, "a", stage) for stage in stages)
