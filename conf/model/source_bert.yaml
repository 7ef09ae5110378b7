name: source_bert
tasks:
  spans: {_target_: fewshot.models.tagging.source_tagger.SourceTagger, plm: bert}
threshold: 0.0
scheme: io  # or bio
optimizer: adamw
lr: 5.0e-5
clip: 1.0
reduction: mean  # of the words' losses in a batch
batch_size: 32
epochs: 3
dev_sentences: 1000  # at most this many choose the best epoch and tau
