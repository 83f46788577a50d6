PYTHON ?= python3
CORES ?= all
BIN := .venv/bin

.PHONY: example paper test lint

example: .venv/.core
	$(BIN)/corpuscope example

# Pass settings on with, say, make paper ARGS="--config encoder=minilm"
paper: .venv/.runtime
	$(BIN)/snakemake --cores $(CORES) $(ARGS)

# Three workers keep two cores busy, since the cluster and fault tests mostly wait.
test: .venv/.dev
	$(BIN)/pytest -n 3 --dist loadfile --no-loadscope-reorder $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/snakefmt --check Snakefile workflow
	$(BIN)/snakemake --lint --dry-run

# Bytecode is compiled now, since each of the many short jobs would otherwise wait for it.
.venv/.core: envs/requirements-core.txt pyproject.toml
	@$(PYTHON) envs/check_platform.py
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r $<
	$(BIN)/python -m pip install --quiet --no-deps --editable .
	$(BIN)/python -m compileall -q src
	touch $@

.venv/.runtime: envs/requirements.txt .venv/.core
	$(BIN)/python -m pip install --quiet -r $<
	touch $@

.venv/.dev: envs/requirements-dev.txt .venv/.runtime
	$(BIN)/python -m pip install --quiet -r envs/requirements-dev.txt -c envs/requirements.txt
	touch $@

.venv-rivals: benchmarks/requirements.txt
	$(PYTHON) -m venv $@
	$@/bin/python -m pip install --quiet -r $<
	touch $@
