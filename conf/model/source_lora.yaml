# The stage that makes the shipped encoders; see docs/encoders.md.
name: source_lora
tasks:
  spans: {_target_: fewshot.models.tagging.source_lora.SourceLora, plm: minilm}
threshold: 0.0      # an answer whose confidence is under this is marked as abstained
scheme: bio         # the tags; the probe reads boundaries off them, so only bio
rank: 32            # of LoRA's update to each linear layer
depth: null         # the layers that are kept, from the first; null keeps all
frozen_layers: 0    # the lowest layers, which get no adapter
dropout: 0.0        # in place of the encoder's own
optimizer: adamw    # adamw or sgd
lr: 8.0e-4          # the learning rate
warmup: 0.05        # the share of the steps over which the learning rate rises
clip: 1.0           # the largest norm of the gradient; 0 does not clip
batch_tokens: 768   # tokens in a step, over all ranks
epochs: 2           # passes over the corpora
dev_sentences: 400  # at most this many development sentences choose tau
