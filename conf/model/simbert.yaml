# NNShot on an encoder that never saw NER data.
name: simbert
tasks:
  spans: {_target_: fewshot.models.tagging.nnshot.NNShot, plm: bert}
threshold: 0.0  # an answer whose confidence is under this is marked as abstained
scheme: io      # the tags: io or bio
