name: protonet
tasks:
  spans: {_target_: fewshot.models.tagging.protonet.ProtoNet, plm: bert_ner}
threshold: 0.0
scheme: io  # or bio
