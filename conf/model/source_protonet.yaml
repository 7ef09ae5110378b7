name: source_protonet
tasks:
  spans:
    _target_: fewshot.models.tagging.source_protonet.SourceProtoNet
    plm: bert
    optimizer: adamw  # adamw or sgd
    lr: 5.0e-5        # the learning rate
    clip: 1.0         # the largest norm of the gradient; 0 does not clip
with_bilstm: {glove: null, optimizer: sgd, lr: 0.3, clip: 5.0}
threshold: 0.0       # an answer whose confidence is under this is marked as abstained
scheme: io           # the tags: io or bio
epochs: 3            # rounds of new episodes
episodes: 500        # episodes in an epoch
ways: 4              # entity types in an episode
support_shots: 1     # mentions of each type in an episode's support
queries: 4           # sentences to tag in an episode
dev_sentences: 1000  # at most this many development sentences choose the best epoch
