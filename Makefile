# Each target sets up what it needs in .venv. Only Python 3.11+ and make are required.

IS_RECENT = -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
CANDIDATES = python3 python3.14 python3.13 python3.12 python3.11 python
PYTHON ?= $(shell for each in $(CANDIDATES); do $$each $(IS_RECENT) && echo $$each && break; done)
VENV ?= .venv
BIN = $(VENV)/bin
INSTALL = $(BIN)/python -m pip install --quiet --disable-pip-version-check
# The tests start the bot as a process many times, and each would compile it anew.
PYTEST = PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -q --numprocesses auto --dist worksteal
EXPORT = uv export --quiet --no-emit-project --no-header --no-annotate --all-extras

.PHONY: help run demo test test-long bench balance soak mutate lint install install-dev pins

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "make %-12s %s\n", $$1, $$2}' $(MAKEFILE_LIST)

run: install ## Run the bot, with BOT_TOKEN from .env or the environment
	@exec $(BIN)/mafia-bot run

demo: install ## Play in the browser, with no token (ARGS="--port 9000")
	@exec $(BIN)/mafia-bot playground $(ARGS)

test: install-dev ## Run the tests (ARGS="tests/engine")
	$(PYTEST) $(ARGS)

test-long: install-dev ## Run the tests that play many or large games
	$(PYTEST) -m long $(ARGS)

soak: install-dev ## Play 1,000 games through every fault, and kill the bot 200 times (ARGS="--seed 7")
	$(BIN)/python -m tests.soak $(ARGS)

mutate: install-dev ## Print the changes to the engine that its tests miss (ARGS="--seed 7")
	@$(INSTALL) mutmut==3.10.0
	$(BIN)/python benchmarks/mutation.py $(ARGS)

bench: install-dev ## Measure the speed against its targets (ARGS="taps engine")
	$(BIN)/python -m benchmarks.speed $(ARGS)

balance: install-dev ## Measure the win rates again, and draw their chart (ARGS="ranked 24")
	@$(INSTALL) matplotlib==3.11.2
	$(BIN)/python -m benchmarks.balance $(ARGS)

lint: install-dev ## Check the style, the types and the direction of imports
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

install: $(VENV)/.installed

install-dev: $(VENV)/.installed-dev

pins: ## Pin the dependencies anew, after a change to pyproject.toml (needs uv)
	$(EXPORT) --no-dev --output-file requirements.txt
	$(EXPORT) --output-file requirements-dev.txt

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "mafia-bot needs Python 3.11 or newer." >&2; exit 1; }
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: requirements.txt pyproject.toml | $(BIN)/pip
	@echo "Installing into $(VENV)…"
	@$(INSTALL) --requirement requirements.txt
	@$(INSTALL) --no-deps --editable .
	@touch $@

$(VENV)/.installed-dev: requirements-dev.txt | $(VENV)/.installed
	@echo "Installing the test tools…"
	@$(INSTALL) --requirement requirements-dev.txt
	@touch $@
