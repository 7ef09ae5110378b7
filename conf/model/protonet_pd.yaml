name: protonet_pd
tasks:
  spans: {_target_: fewshot.models.tagging.protonet_pd.PairedProtoNet, plm: bert_ner}
threshold: 0.0       # an answer whose confidence is under this is marked as abstained
scheme: io           # the tags: io or bio
save_support: false  # save the support's text in the model, which cannot tag without it
