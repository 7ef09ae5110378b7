# Synthetic phenotype sentences, model-written and model-labelled for this project. MIT.
name: sample
shots: 8  # examples a class, or all; the default for shots=
unlabelled: null  # unlabelled notes to learn from: a file, or a number of unused training rows
_target_: fewshot.data.corpora.bundled.load
sample: phenotypes.csv
test_size: 100  # documents held out as the test set
