PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet

.PHONY: demo test lint

demo: $(VENV)/.product
	$(BIN)/ttt render examples/moves.txt --gif out/demo.gif --cast out/demo.cast --svg out/demo.svg

test: $(VENV)/.dev
	$(BIN)/python -m pytest -n auto --dist worksteal

lint: $(VENV)/.dev $(VENV)/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(VENV)/.product: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(PIP) --editable .
	$(BIN)/python -m compileall -q src
	touch $@

# Dependency groups need pip 25.1.
$(VENV)/.dev $(VENV)/.lint: $(VENV)/.%: $(VENV)/.product
	$(PIP) "pip>=25.1"
	$(PIP) --group $*
	touch $@
