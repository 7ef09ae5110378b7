name: source_protonet
tasks:
  spans: {_target_: fewshot.models.tagging.source_protonet.SourceProtoNet, plm: bert}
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
with_bilstm: {glove: null, optimizer: sgd, lr: 0.3, clip: 5.0, epochs: 3}
