# NNShot on an encoder that never saw NER data.
name: simbert
tasks:
  spans: {_target_: fewshot.models.tagging.nnshot.NNShot, plm: bert}
threshold: 0.0
scheme: io  # or bio
