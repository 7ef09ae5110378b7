# @package _global_
# The default model fitted and scored in each arithmetic. Small, since bf16 is slow on a processor without it.
shots: 5
data:
  unlabelled: 150
protocol:
  max_test: 200
hydra:
  mode: MULTIRUN
  sweeper:
    params:
      precision: fp32,bf16
      data: hallmarks_sentences,mts_dialog,asq_phi,wnut17
      seed: 0,1,2,3,4
