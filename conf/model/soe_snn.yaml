name: soe_snn
tasks:
  classes: {_target_: fewshot.models.classification.soe_snn.SecondOrderSiamese, plm: bert}
threshold: 0.0   # an answer whose confidence is under this is marked as abstained
cutoff: null     # the probability from which a class is given: one number, or {class:number}
aggregate: mean  # how a class's shots are summed up: mean or max
cell: lstm       # lstm or gru
over: pooled     # the network reads the pooled vector, or the words' vectors: pooled or tokens
hidden: 512      # the hidden size of each direction
layers: 2        # recurrent layers
dropout: 0.22    # between the recurrent layers
output: 256      # the size of a second-order embedding
epochs: 50       # passes over the support
batch_size: 512  # examples in a step, which takes every pair among them
lr: 1.0e-3       # the learning rate; the authors' 3e-3 does not fit the support on such steps
clip: 1.0        # the largest norm of the gradient; 0 does not clip
