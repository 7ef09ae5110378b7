# Hallmarks of Cancer, by sentence: Baker et al., Bioinformatics 2016 and 2017. GPL-3.0.
name: hallmarks_sentences
shots: 8  # examples a class, or all; the default for shots=
unlabelled: 500  # unlabelled notes to learn from: a file, or a number of unused training rows
_target_: fewshot.data.corpora.hallmarks.sentences
corpus: hallmarks_of_cancer
url: https://github.com/sb895/Hallmarks-of-Cancer/archive/3bc6e6deb90cf5bc4f9988c493fe2c32e9b3cf2a.tar.gz
sha256:
  text/*.txt: 8d37b94a8fac13c1bbf39498975fb2618ab4b8ad7b561acf315e761f8daa5319
  labels/*.txt: 4a4e1774c375e43c4fef2d1fed6578af118642a7897d94b05e393205947909e0
test_size: 700  # documents held out as the test set
