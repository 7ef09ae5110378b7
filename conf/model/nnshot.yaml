name: nnshot
tasks:
  spans: {_target_: fewshot.models.tagging.nnshot.NNShot, plm: bert_ner}
threshold: 0.0
scheme: io  # or bio
