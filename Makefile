PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo check prepare pytest test test-oldest-dask

demo: .venv/.base
	$(BIN)/ownwords compress --words 7 -t "The city council, after a long and angry debate, did not approve the new bridge on Monday."
	$(BIN)/ownwords compress --rate 0.5 --show examples/news.txt

# Two jobs at a time keep a second core busy: it compiles while pip installs, and checks beside the tests.
test: .venv/.base
	$(MAKE) --jobs 2 .venv/.dev prepare
	$(MAKE) --jobs 2 check pytest

pytest: .venv/.dev
	$(BIN)/pytest -q --numprocesses 2 --dist loadfile

check: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

prepare: .venv/.base
	$(BIN)/python -m ownwords prepare --model accurate

# The lower bound in pyproject.toml, laid over the newest Dask.
OLDEST_DASK := $(shell sed -n 's/.*dask.distributed.>=\([0-9.]*\).*/\1/p' pyproject.toml)

test-oldest-dask: .venv/.dev
	$(BIN)/pip install --quiet --upgrade --no-deps --target .venv/oldest dask==$(OLDEST_DASK) distributed==$(OLDEST_DASK)
	PYTHONPATH=$(CURDIR)/.venv/oldest $(BIN)/pytest -q tests/test_dask.py -k "local_run or bag"

.venv/.base: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.dev: .venv/.base
	$(BIN)/pip install --quiet --no-compile --editable ".[dev,train,serve,spacy,dask,tiktoken,langchain,llama-index]"
	touch $@
