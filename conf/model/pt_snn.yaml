name: pt_snn
tasks:
  classes: {_target_: fewshot.models.classification.pt_snn.PretrainedSiamese, plm: bert}
threshold: 0.0
similarity: cosine  # or euclidean, manhattan
aggregate: mean     # or max, over a class's shots
