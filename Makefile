# Needs only Python 3.11+ and make. Everything is installed into .venv, at the versions in requirements.lock.

PYTHON ?= $(shell for p in python3 python3.14 python3.13 python3.12 python3.11; do \
	$$p -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$p && break; done)
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
PYTEST := $(BIN)/pytest -q -rfEs --numprocesses auto --maxprocesses 4 --dist worksteal

# The tests start the site many times over, which is slow without compiled modules.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test lint types style format

# For example: make run ARGS="--host 0.0.0.0"
run: .venv/site
	@exec $(BIN)/canasta serve $(ARGS)

test: .venv/tools
	$(PYTEST)
	TEST_STORAGE=postgres $(PYTEST)

lint: types style

types style: export CANASTA_DATA_DIR := $(CURDIR)/.data/lint

types: .venv/tools
	$(BIN)/mypy

style: .venv/tools
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/djlint --lint templates
	$(BIN)/lint-imports --no-cache
	DATABASE_URL= $(BIN)/canasta makemigrations --check --dry-run

format: .venv/tools
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "Canasta needs Python 3.11 or newer. Install it, or name it: make PYTHON=/path/to/python"; exit 1; }
	$(PYTHON) -m venv .venv

.venv/site: requirements.lock pyproject.toml | $(BIN)/pip
	@echo "Installing the site into .venv. This takes a minute, once."
	$(PIP) --constraint requirements.lock --editable .
	@touch $@

.venv/tools: .venv/site
	$(PIP) --no-deps --requirement requirements.lock
	@touch $@
