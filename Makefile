PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin

.PHONY: run test test-all test-oldest bench fuzz lint format requirements

run: .venv/.installed
	@$(BIN)/mafiasite serve --port $(PORT)

WORKERS ?= 2
SHARED = --numprocesses $(WORKERS) --dist loadfile --no-loadscope-reorder
test: .venv/.installed-dev
	$(BIN)/pytest $(SHARED) $(ARGS)

# Too long for CI: every test, every viewer on every page, both databases in full, and the oldest libraries.
test-all: .venv/.installed-dev test-oldest
	SECRECY_IN_FULL=1 $(MAKE) test ARGS=--thorough
	$(MAKE) test ARGS="--thorough --postgres"

# Proves the lower bounds in pyproject.toml.
test-oldest: .venv/.installed-dev
	$(BIN)/uv venv --quiet --clear --seed --python $(BIN)/python .venv-oldest
	$(BIN)/uv pip compile pyproject.toml --quiet --python .venv-oldest --resolution lowest-direct \
		--output-file .venv-oldest/oldest.txt >/dev/null
	$(BIN)/uv pip install --quiet --python .venv-oldest --requirement .venv-oldest/oldest.txt \
		--editable '.[dev]'
	.venv-oldest/bin/pytest $(SHARED) --thorough $(ARGS)

bench: .venv/.installed-dev .venv-peers/.installed
	$(BIN)/python -m benchmarks $(ARGS)

# Stops at the first finding, and leaves the input that caused it in build/fuzz/.
PARSERS ?= post script setup export
FUZZ_SECONDS ?= 180
fuzz: .venv/.installed-fuzz
	for parser in $(PARSERS); do $(BIN)/python -m tests.fuzz $$parser $(FUZZ_SECONDS) || exit 1; done

DJHTML := $(BIN)/djhtml --tabwidth 2
CSS := $(BIN)/css-beautify --indent-size=2 --end-with-newline --preserve-newlines --space-around-combinator
lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(DJHTML) --check templates/
	for sheet in static/*.css; do $(CSS) $$sheet | diff -u $$sheet - || exit 1; done
	@! grep -rnE '.{141}' --include='*.html' templates || { echo "Break these long lines."; exit 1; }
	$(BIN)/mypy
	$(BIN)/lint-imports

format: .venv/.installed-dev
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	$(DJHTML) templates/
	$(CSS) --replace static/*.css

# Run this after changing the dependencies in pyproject.toml.
COMPILE := $(BIN)/uv pip compile pyproject.toml --quiet --universal --python-version 3.11 \
	--no-annotate --custom-compile-command "make requirements"
requirements: .venv/.installed-dev
	$(COMPILE) --output-file requirements.txt
	$(COMPILE) --extra dev --constraint requirements.txt --output-file requirements-dev.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Mafiasite needs Python 3.11 or newer. Name one with PYTHON=python3.12.")'
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml requirements.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --requirement requirements.txt --editable .
	@touch $@

# uv is much quicker, but reads none of pip's settings, such as a mirror, so pip stands by.
DEV := --quiet --requirement requirements-dev.txt --editable .
.venv/.installed-dev: pyproject.toml requirements.txt requirements-dev.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --constraint requirements-dev.txt uv
	$(BIN)/uv pip install --python $(BIN)/python $(DEV) || \
		$(BIN)/pip install --disable-pip-version-check $(DEV)
	@touch .venv/.installed $@

.venv/.installed-fuzz: .venv/.installed-dev
	$(BIN)/pip install --quiet --disable-pip-version-check 'atheris>=3,<4'
	@touch $@

# With the site's own interpreter, since two builds of Python can differ by a quarter.
.venv-peers/.installed: benchmarks/peers/requirements.txt | $(BIN)/pip
	$(BIN)/python -m venv .venv-peers
	.venv-peers/bin/pip install --quiet --disable-pip-version-check --requirement $<
	@touch $@
