PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin

.PHONY: run demo test lint screenshots setup

run: .venv/.runtime
	$(BIN)/python manage.py serve --port $(PORT)

demo: .venv/.runtime
	$(BIN)/python -m quizbank.demo --port $(PORT)

# The tests start many processes, each of which would otherwise compile the source again.
test: export PYTHONDONTWRITEBYTECODE =
# The long tests come first, so in large chunks one worker would get nearly all.
test: setup
	$(BIN)/pytest --numprocesses auto --maxprocesses 5 --maxschedchunk 10

lint: setup
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/djlint --check --quiet templates
	$(BIN)/mypy
	$(BIN)/lint-imports

screenshots: .venv/.development
	$(BIN)/python -m screenshots

setup: .venv/.development .venv/oidc-provider/.installed

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit("Quizbank needs Python 3.11 or newer." if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv

.venv/.runtime: requirements.txt | $(BIN)/python
	$(BIN)/pip install --quiet --requirement requirements.txt
	@touch $@

.venv/.development: requirements-dev.txt .venv/.runtime
	$(BIN)/pip install --quiet --requirement requirements-dev.txt
	@touch $@

# A real provider for the sign-in test, which is skipped by name if this cannot be installed.
.venv/oidc-provider/.installed: | $(BIN)/python
	-@command -v npm >/dev/null && npm install --silent --no-audit --no-fund --ignore-scripts \
		--prefix $(@D) oidc-provider@9.16.1 && touch $@
