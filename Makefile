PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test lint bench reference picture

$(VENV)/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[dev,bench]"
	touch $@

demo: $(VENV)/installed
	$(BIN)/campaign demo

# Many tests start the program, which would otherwise be compiled each time where Python keeps no bytecode.
test: $(VENV)/installed
	$(BIN)/python -m compileall -q ledger cli migrations
	$(BIN)/pytest -n auto --dist worksteal -rs

lint: $(VENV)/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32
	$(BIN)/mypy --platform darwin
	$(BIN)/lint-imports --no-cache

bench: $(VENV)/installed
	$(BIN)/python -m tests.bench

# Rewrites the pages that are generated from the code.
reference: $(VENV)/installed
	$(BIN)/python -m tests.reference

picture: $(VENV)/installed
	$(BIN)/python -m tests.screen.picture
