# Several span corpora as one source, for model=source_lora. A type is named CORPUS/TYPE.
name: open_sources
shots: all  # examples a class, or all; the default for shots=
unlabelled: 0  # unlabelled notes to learn from: a file, or a number of unused training rows
_target_: fewshot.data.corpora.mixture.load
corpora: {chia: null, maccrobat: null, crossner: null, craft: 4000}  # {preset: the most sentences taken; null is all, 0 none}
test_size: 600  # sentences held out as the test set
