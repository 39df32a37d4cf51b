PYTHON ?= python3
BIN := .venv/bin
PIP_INSTALL := $(BIN)/python -m pip install --quiet --no-compile --constraint constraints.txt
# On every core, and without the libraries' own tests and tools: quicker and smaller than pip's way.
COMPILE := $(BIN)/python -m compileall -qq -j 0 \
	-x '/(tests?|setuptools|torch|transformers|sympy|onnx/(backend|reference)|onnxruntime/tools)/' \
	.venv/lib agents bot config gipa jobs retrieval storage || true

.PHONY: run install test check services pins

run: install
	$(BIN)/kerani serve --login-link $(ARGS)

install: .venv/installed

# The models are fetched first, so that no test waits on a download.
test: .venv/installed-dev
	@$(BIN)/python -c 'from config.settings import Settings; from retrieval.models import Models; Models(Settings()).fetch()'
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile $(ARGS)

check: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

services:
	@scripts/services start
	@echo "Running. Put these lines in .env; 'scripts/services stop' stops them." >&2
	@scripts/services env

# Needs uv. Pins that still fit are kept; add ARGS=--upgrade to move them.
pins:
	uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file constraints.txt $(ARGS)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "kerani needs Python 3.11 or later; try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing kerani into .venv; the first time takes a few minutes." >&2
	$(PIP_INSTALL) --editable .
	@$(COMPILE)
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing kerani and its test tools into .venv." >&2
	$(PIP_INSTALL) --editable '.[dev]'
	@$(COMPILE)
	@touch $@ .venv/installed
