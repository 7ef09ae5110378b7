name: source_protonet_pd
tasks:
  spans: {_target_: fewshot.models.tagging.source_protonet_pd.SourcePairedProtoNet, plm: bert}
threshold: 0.0
scheme: io  # or bio
optimizer: adamw
lr: 5.0e-5
clip: 1.0
epochs: 3
episodes: 500  # in an epoch
ways: 4        # entity types in an episode
support_shots: 1
queries: 4     # sentences
dev_sentences: 1000
table_pace: 100.0  # the transitions' learning rate, as a multiple of lr
