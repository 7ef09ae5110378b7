VENV ?= .venv
PYTHON = $(VENV)/bin/python
ENV = $(VENV)/.installed

.PHONY: help demo test test-slow lint peers bench encoders

help:  ## List the targets
	@grep -hE '^[a-z-]+:.*## ' $(MAKEFILE_LIST) | sed -E 's/:.*## /\t/' | expand -t 24

$(ENV): pyproject.toml constraints.txt
	python3 -m venv $(VENV)
	$(PYTHON) -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	@touch $@

demo: $(ENV)  ## Compare three models on the bundled sample
	$(PYTHON) train.py experiment=demo

test: $(ENV)  ## Run the quick tests
	$(PYTHON) -m pytest

test-slow: $(ENV)  ## Run the long tests; those on public corpora need FEWSHOT_DATA
	$(PYTHON) -m pytest -m slow

lint: $(ENV)  ## Run ruff and mypy
	$(PYTHON) -m ruff check .
	$(PYTHON) -m ruff format --check .
	$(PYTHON) -m mypy

peers: $(ENV)
	$(PYTHON) -m pip install --quiet --constraint constraints.txt --editable '.[bench]'

bench: peers  ## Time this package beside its peers
	$(PYTHON) benchmarks/speed.py

encoders: encoder-clinical_minilm encoder-clinical_mpnet encoder-deid_minilm  ## Train the shipped adapters again

encoder-%: $(ENV)
	$(PYTHON) train.py experiment=$* hydra.run.dir=outputs/encoders/$*
	mkdir -p fewshot/encoders/adapters/$*
	cp outputs/encoders/$*/model/encoder/* fewshot/encoders/adapters/$*/

include reproduce.mk
