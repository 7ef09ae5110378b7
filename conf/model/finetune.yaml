name: finetune
tasks:
  classes: {_target_: fewshot.models.classification.finetune.Finetune, plm: bert}
threshold: 0.0
epochs: 40
fitted_loss: 0.15  # training stops once an epoch's mean loss is under this
batch_size: 8
lr: 5.0e-5
clip: 1.0
