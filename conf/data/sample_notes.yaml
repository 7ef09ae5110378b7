# Synthetic notes with PHI, model-written and model-labelled for this project. MIT.
name: sample_notes
shots: 5  # examples a class, or all; the default for shots=
unlabelled: null  # unlabelled notes to learn from: a file, or a number of unused training rows
_target_: fewshot.data.corpora.bundled.load
sample: notes
test_size: 12  # documents held out as the test set
