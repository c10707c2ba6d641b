PYTHON ?= python3
BIN := .venv/bin
# For example: make run ARGS="--port 9000", or make test ARGS="-k ledger"
ARGS ?=
NEEDS_NOTHING := not (servers or browser or docs or install)
# The tests start Python many times, and each would compile the project again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test check test-postgresql test-servers test-browser test-docs test-install drill bench messages lock

run: .venv/run-ready
	$(BIN)/tienlen serve $(ARGS)

test: .venv/test-ready
	$(BIN)/pytest -n 3 --dist worksteal -m "$(NEEDS_NOTHING)" $(ARGS)

check: .venv/test-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	DJANGO_SETTINGS_MODULE=tests.settings $(BIN)/python -m django makemigrations --check --dry-run

# These need PostgreSQL and Redis, Chromium, Caddy, systemd, curl or git installed. They start their own servers.
test-postgresql: .venv/test-ready
	$(BIN)/python -m tests.harness.servers $(BIN)/pytest -n 2 \
		-m "$(NEEDS_NOTHING)" \
		--ignore tests/games/engine --ignore tests/games/bots --ignore tests/games/proof tests $(ARGS)

test-servers test-browser test-docs test-install: test-%: .venv/test-ready
	$(BIN)/pytest -m $* $(ARGS)

drill: .venv/test-ready
	$(BIN)/python -m tests.drill $(ARGS)

bench: .venv/test-ready
	$(BIN)/python -m benchmarks $(ARGS)

# Brings every catalogue up to date with the source, and compiles it.
messages: .venv/test-ready
	$(BIN)/python -m tests.catalogues $(ARGS)

# Pins the dependencies of pyproject.toml afresh, for every platform. Needs uv.
lock:
	uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate \
		pyproject.toml -o requirements.txt
	uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate \
		pyproject.toml --extra test --extra check -c requirements.txt -o requirements-dev.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15) and "Python 3.11 to 3.14 is needed: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/run-ready: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements.txt -e .
	@touch $@

.venv/test-ready: requirements-dev.txt .venv/run-ready
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt
	@touch $@
