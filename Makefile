PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test

demo: .venv/.base
	$(BIN)/ownwords compress --words 7 -t "The city council, after a long and angry debate, did not approve the new bridge on Monday."
	$(BIN)/ownwords compress --rate 0.5 --show examples/news.txt

test: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -q --numprocesses 2 --dist loadfile

.venv/.base: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.dev: .venv/.base
	$(BIN)/pip install --quiet --editable ".[dev,train,serve,spacy,dask]"
	touch $@
