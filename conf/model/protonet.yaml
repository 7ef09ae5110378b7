name: protonet
tasks:
  spans: {_target_: fewshot.models.tagging.protonet.ProtoNet, plm: bert_ner}
threshold: 0.0  # an answer whose confidence is under this is marked as abstained
scheme: io      # the tags: io or bio
