name: source_bilstm
tasks:
  spans: {_target_: fewshot.models.tagging.source_tagger.SourceTagger, plm: bilstm}
threshold: 0.0
scheme: io  # or bio
glove: null  # a text file of 100-dimensional GloVe vectors
optimizer: sgd
lr: 0.015
clip: 50.0
reduction: sum  # the paper's learning rate is meant for summed losses
batch_size: 10
epochs: 30
dev_sentences: 1000
