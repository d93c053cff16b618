PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet
TAPE := PATH="$(abspath $(BIN)):$$PATH" $(BIN)/ttt tape
THEMES := dark light colorblind dracula gruvbox nord solarized solarized-light
ENDINGS := fall shatter fireworks burn sand vortex dissolve
TRACER_TESTS ?= $(patsubst %,tests/programs/clocks/test_%.py,processors traced_calls tracer) \
  tests/programs/process/test_file_clock.py

.PHONY: demo gallery test test-exhaustive test-lowest test-arm lint check-install check-pictures bench

demo: $(VENV)/.product
	$(BIN)/ttt render examples/moves.txt --gif out/demo.gif --cast out/demo.cast --svg out/demo.svg
	$(BIN)/ttt render examples/moves.txt --ending tumble --seed 20 --size 100x32 --clip 6.75.. \
	  --hold 1.2 --window --title ttt --font-size 13 --padding 8 --margin 20 \
	  --margin-fill '#7c6cf0' --border-radius 12 --gif out/tumble.gif
	$(TAPE) --golden --force README.md

gallery: $(VENV)/.product
	$(TAPE) --virtual-time examples/tapes/play.tape
	for theme in $(THEMES); do \
	  $(BIN)/ttt render examples/moves.txt --size 34x17 --at highlight --window --quiet \
	    --theme $$theme --title $$theme --svg out/themes/$$theme.svg || exit; \
	done
	for ending in $(ENDINGS); do \
	  $(BIN)/ttt render --moves "X.O/OO./X.X B3" --ending $$ending --size 66x28 --font-size 7 \
	    --padding 4 --hold 0.5 --quiet --gif out/endings/$$ending.gif || exit; \
	done
	$(BIN)/ttt render examples/lesson.txt --overlay threats --size 49x24 --ending none \
	  --gif out/lesson/lesson.gif
	$(BIN)/ttt render examples/lesson.txt --storyboard --overlay threats --size 90x30 \
	  --theme light --png out/lesson/storyboard.png
	$(BIN)/ttt render --moves "X../.O./..X {Both corners lose, and every edge draws.}" \
	  --overlay values --size 49x24 --at board --crop --transparent \
	  --theme examples/any-page.toml --svg out/lesson/figure.svg

test: $(VENV)/.dev
	$(BIN)/python -m pytest -n auto --maxprocesses 8 --dist worksteal -m "not exhaustive"

# Without /proc, time tells what a program does. So those tests do not run beside heavy ones.
test-exhaustive: $(VENV)/.dev tests/xterm/node_modules
	$(BIN)/python -m pytest -n 2 --dist worksteal -m "exhaustive and like_macos_too"
	$(BIN)/python -m pytest -n auto --maxprocesses 8 --dist worksteal \
	  -m "exhaustive and not like_macos_too"

test-lowest: $(VENV)/lowest/.installed
	$(VENV)/lowest/bin/python -m pytest -n auto --maxprocesses 8 --dist worksteal -m "not exhaustive"

# Without the tests that keep both cores busy, which are too slow under an emulator.
test-arm: $(VENV)/.product
	tests/arm/run $(BIN)/python $(TRACER_TESTS) -k "not is_the_same_on"

lint: $(VENV)/.dev $(VENV)/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

check-install: $(VENV)/.dev
	$(BIN)/python tests/check_install.py $(PYTHON)

check-pictures: $(VENV)/.product
	$(TAPE) --golden --verify README.md docs/*.md

# The product is timed as users install it, not from the checkout.
bench:
	$(PYTHON) -m venv .bench/ttt
	.bench/ttt/bin/python -m pip install --quiet ".[video]" pyte terminaltexteffects
	.bench/ttt/bin/python benchmarks/peers.py .bench $(PARTS)

tests/xterm/node_modules: tests/xterm/package.json
	npm install --prefix tests/xterm --no-package-lock --no-audit --no-fund
	touch $@

$(VENV)/.product: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(PIP) --editable .
	$(BIN)/python -m compileall -q src
	touch $@

# Each `name>=version` of pyproject.toml becomes `name==version`.
$(VENV)/lowest/.installed: pyproject.toml
	$(PYTHON) -m venv $(@D)
	sed -n 's/.*"\([a-z][a-z0-9._-]*\)>=\([0-9.]*\).*/\1==\2/p' $< > $(@D)/constraints.txt
	$(@D)/bin/python -m pip install --quiet "pip>=25.1"
	$(@D)/bin/python -m pip install --quiet --no-compile --constraint $(@D)/constraints.txt \
	  --editable . --group dev
	touch $@

# Dependency groups need pip 25.1.
$(VENV)/.dev $(VENV)/.lint: $(VENV)/.%: $(VENV)/.product
	$(PIP) "pip>=25.1"
	$(PIP) --group $*
	touch $@
