PYTHON ?= python3
BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: install demo test test-slow lint browser

install: .venv/.installed browser

demo: install
	$(BIN)/python -m ragcheck company=kamoa count=10

test: lint browser
	$(BIN)/pytest -n 3 -q

# Training, the local embedder and a real Ray cluster. Downloads torch and a model of 500 MB.
test-slow: .venv/.dev browser
	$(BIN)/pip install -q -c constraints.txt torch==2.13.0
	$(BIN)/pip install -q -c constraints.txt -e '.[dev,semantic,ray]'
	$(BIN)/pytest -q -m slow

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

browser: .venv/.installed
	sh scripts/install-browser.sh $(BIN)/python

.venv/.installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -c constraints.txt -e .
	touch $@

.venv/.dev: .venv/.installed
	$(BIN)/pip install -q -c constraints.txt -e '.[dev]'
	touch $@
