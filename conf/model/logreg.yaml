name: logreg
tasks:
  classes: {_target_: fewshot.models.classification.logreg.LogReg, plm: minilm}
  multilabel: {_target_: fewshot.models.classification.logreg.LogReg, plm: minilm}
threshold: 0.0  # an answer whose confidence is under this is marked as abstained
cutoff: null    # the probability from which a class is given: one number, or {class:number}
