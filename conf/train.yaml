defaults:
  - common
  - protocol
  - encoder
  - model: probe
  - plm: auto
  - data: sample
  - trainer: default
  - logger: none
  - _self_
  - experiment: null

labels: null          # with no labelled file: [a,b] are yes-or-no questions, and [a,b,none] exclusive classes
shots: ${data.shots}  # examples a class, or all
seed: 0               # of the support, and of training
cache: null           # a folder for frozen encoders' vectors; a sweep uses cache/ in its own folder
copy_encoder: false   # copy a frozen encoder into model/, for machines with no network
map: false            # keep a t-SNE map of the test set's words, which the report draws
