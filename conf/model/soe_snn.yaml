name: soe_snn
tasks:
  classes: {_target_: fewshot.models.classification.soe_snn.SecondOrderSiamese, plm: bert}
threshold: 0.0
aggregate: mean
cell: lstm    # or gru
over: pooled  # or tokens
hidden: 512
layers: 2
dropout: 0.22
output: 256
epochs: 50
batch_size: 512  # examples; each step takes every pair among them
lr: 1.0e-3       # the authors' 3e-3 does not fit the support when each step takes every pair
clip: 1.0
