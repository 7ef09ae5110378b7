name: structshot
tasks:
  spans: {_target_: fewshot.models.tagging.structshot.StructShot, plm: bert_ner}
threshold: 0.0  # an answer whose confidence is under this is marked as abstained
scheme: io      # the tags: io or bio
tau: null       # the transitions' exponent; null takes the source stage's choice, or else 0.01
