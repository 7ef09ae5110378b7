# @package _global_
# The adapter and head of redaction's built-in detector; `make encoders` runs this.
defaults:
  - override /data: invented_phi
  - override /model: source_lora
  - override /plm: minilm
model:
  epochs: 1
  lr: 1.0e-3
  dev_sentences: 100
