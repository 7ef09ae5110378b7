name: protonet_pd
tasks:
  spans: {_target_: fewshot.models.tagging.protonet_pd.PairedProtoNet, plm: bert_ner}
threshold: 0.0
scheme: io  # or bio
