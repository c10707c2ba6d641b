PYTHON ?= python3
BIN := .venv/bin
# For example: make run ARGS="--port 9000", or make test ARGS="-k ledger"
ARGS ?=
NEEDS_NOTHING := not (servers or browser or docs or install)
# The bots' search is compiled once, before the tests, or each of their processes would compile it.
TESTABLE := .venv/test-ready .numba_cache/ready
# The tests start Python many times, and each would compile the project again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-slow check test-postgresql test-servers test-browser test-docs test-install drill bench messages client lock

run: .venv/run-ready
	$(BIN)/tienlen serve $(ARGS)

test: $(TESTABLE)
	$(BIN)/pytest -n 2 --dist worksteal -m "not slow and $(NEEDS_NOTHING)" $(ARGS)

test-slow: $(TESTABLE)
	$(BIN)/pytest -n 3 --dist worksteal -m "slow and $(NEEDS_NOTHING)" $(ARGS)

check: .venv/test-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	DJANGO_SETTINGS_MODULE=tests.settings $(BIN)/python -m django makemigrations --check --dry-run

# These need PostgreSQL and Redis, Chromium, Caddy, systemd, curl or git installed. They start their own servers.
test-postgresql: $(TESTABLE)
	$(BIN)/python -m tests.harness.servers $(BIN)/pytest -n 3 --dist worksteal \
		-m "database and $(NEEDS_NOTHING)" $(ARGS)

test-servers test-browser test-docs test-install: test-%: $(TESTABLE)
	$(BIN)/pytest -m $* $(ARGS)

drill: .venv/test-ready
	$(BIN)/python -m tests.drill $(ARGS)

bench: .venv/test-ready
	$(BIN)/python -m benchmarks $(ARGS)

# Brings every catalogue up to date with the source, and compiles it.
messages: .venv/test-ready
	$(BIN)/python -m tests.catalogues $(ARGS)

# Generates the client's types, operations and errors from the OpenAPI document.
client: .venv/test-ready
	DJANGO_SETTINGS_MODULE=tests.settings $(BIN)/python -m django shell -v 0 \
		-c 'from tienlen_service.openapi import document; print(document())' | $(BIN)/python client/generate.py

# Pins the dependencies of pyproject.toml afresh, for every platform. Needs uv.
lock:
	uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate \
		pyproject.toml -o requirements.txt
	uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate \
		pyproject.toml --extra test --extra check --extra research -c requirements.txt -o requirements-dev.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15) and "Python 3.11 to 3.14 is needed: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/run-ready: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements.txt -e .
	@touch $@

.venv/test-ready: requirements-dev.txt .venv/run-ready
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt
	@touch $@

.numba_cache/ready: .venv/test-ready $(wildcard games/bots/*.py games/bots/*/*.py)
	NUMBA_CACHE_DIR=$(@D) $(BIN)/python -c 'import games.bots.master'
	@touch $@
