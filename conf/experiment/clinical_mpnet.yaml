# @package _global_
# The adapter behind plm=clinical_mpnet; `make encoders` runs this.
defaults:
  - override /data: open_sources
  - override /model: source_lora
  - override /plm: mpnet
model:
  depth: 9
  frozen_layers: 3
  lr: 6.0e-4
