# @package _global_
# The adapter behind plm=clinical_minilm; `make encoders` runs this.
defaults:
  - override /data: open_sources
  - override /model: source_lora
  - override /plm: minilm
model:
  epochs: 3
