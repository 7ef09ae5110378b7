# @package _global_
# Several labels a text.
defaults:
  - override /data: hallmarks_of_cancer
  - override /plm: granite
precision: fp32
shots: 8
data:
  unlabelled: 200
protocol:
  max_test: 200
hydra:
  mode: MULTIRUN
  sweeper:
    params:
      model: probe,logreg
      seed: 0,1,2
