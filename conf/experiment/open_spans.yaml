# @package _global_
# The default tagger and its baselines.
protocol:
  max_test: 500
hydra:
  mode: MULTIRUN
  sweeper:
    params:
      data: asq_phi,ncbi_disease,wnut17
      shots: 1,5
      seed: 0,1,2,3,4
