name: source_bilstm
tasks:
  spans: {_target_: fewshot.models.tagging.source_tagger.SourceTagger, plm: bilstm}
threshold: 0.0       # an answer whose confidence is under this is marked as abstained
scheme: io           # the tags: io or bio
glove: null          # a text file of 100-dimensional GloVe vectors
optimizer: sgd       # adamw or sgd
lr: 0.015            # the learning rate
clip: 50.0           # the largest norm of the gradient; 0 does not clip
reduction: sum       # of the words' losses in a batch; the paper's learning rate is meant for sum
batch_size: 10       # sentences in a step, over all ranks
epochs: 30           # passes over the corpus
dev_sentences: 1000  # at most this many development sentences choose the best epoch and tau
