name: source_bert
tasks:
  spans: {_target_: fewshot.models.tagging.source_tagger.SourceTagger, plm: bert}
threshold: 0.0       # an answer whose confidence is under this is marked as abstained
scheme: io           # the tags: io or bio
optimizer: adamw     # adamw or sgd
lr: 5.0e-5           # the learning rate
clip: 1.0            # the largest norm of the gradient; 0 does not clip
reduction: mean      # of the words' losses in a batch: mean or sum
batch_size: 32       # sentences in a step, over all ranks
epochs: 3            # passes over the corpus
dev_sentences: 1000  # at most this many development sentences choose the best epoch and tau
