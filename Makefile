# Each target does its own set-up. ARGS goes to the last command, as in:
#   make run ARGS="--host 0.0.0.0"    make test ARGS=tests/rules    make bench ARGS=pages
PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip --disable-pip-version-check --quiet
AXE := node_modules/axe-core/axe.min.js

.PHONY: run install check test bench

run: .venv/for-running
	@$(BIN)/python manage.py serve $(ARGS)

install: .venv/for-developing

check: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

test: check $(AXE)
	$(BIN)/python -m pytest $(ARGS)

bench: install
	@$(BIN)/python -m benchmarks $(ARGS)

.venv/for-running: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"Gunsmith needs Python 3.11 or later. Name one: make PYTHON=python3.12")'
	@echo "Installing Gunsmith in .venv, which takes a minute the first time." >&2
	@$(PYTHON) -m venv .venv
	@$(PIP) install --editable .
	@touch $@

.venv/for-developing: .venv/for-running requirements-dev.txt
	@echo "Installing the tools for tests and checks." >&2
	@$(PIP) install --requirement requirements-dev.txt
	@touch $@

$(AXE): package.json
	@npm install --silent --no-package-lock --no-audit --ignore-scripts && touch $@ \
		|| echo "npm could not install axe-core, so the accessibility test will be skipped."
