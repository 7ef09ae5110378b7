name: pt_snn
tasks:
  classes: {_target_: fewshot.models.classification.pt_snn.PretrainedSiamese, plm: bert}
threshold: 0.0      # an answer whose confidence is under this is marked as abstained
cutoff: null        # the probability from which a class is given: one number, or {class:number}
similarity: cosine  # cosine, euclidean or manhattan
aggregate: mean     # how a class's shots are summed up: mean or max
