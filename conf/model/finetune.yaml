name: finetune
tasks:
  classes: {_target_: fewshot.models.classification.finetune.Finetune, plm: bert}
threshold: 0.0     # an answer whose confidence is under this is marked as abstained
cutoff: null       # the probability from which a class is given: one number, or {class:number}
epochs: 40         # the most passes over the support
fitted_loss: 0.15  # training stops once an epoch's mean loss is under this
batch_size: 8      # examples in a step, over all ranks
lr: 5.0e-5         # the learning rate
clip: 1.0          # the largest norm of the gradient; 0 does not clip
