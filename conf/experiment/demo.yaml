# @package _global_
# Three models on the bundled sample.
defaults:
  - override /plm: granite
hydra:
  mode: MULTIRUN
  sweeper:
    params:
      model: probe,pt_snn,logreg
      shots: 4,8,16
      seed: 0,1,2
