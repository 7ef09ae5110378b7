name: structshot
tasks:
  spans: {_target_: fewshot.models.tagging.structshot.StructShot, plm: bert_ner}
threshold: 0.0
scheme: io  # or bio
tau: null   # null takes the source stage's choice, or 0.01 where there is none
