# NCBI-disease: Dogan, Leaman and Lu, JBI 2014; converted by Sampo Pyysalo. Public domain.
name: ncbi_disease
shots: 5  # examples a class, or all; the default for shots=
unlabelled: 500  # unlabelled notes to learn from: a file, or a number of unused training rows
_target_: fewshot.data.corpora.public.load
corpus: ncbi_disease
url: https://raw.githubusercontent.com/spyysalo/ncbi-disease/5a266c6fc76fb2b5184cfa397ff0a5ecdb133aec
sha256:
  conll/train.tsv: 5f87b0de649eccff21e6d6e49e304aace808056ecae55225ea31602192517be9
  conll/devel.tsv: b4e1e7efcc2a35047bf2f3d281648357470e674f555d4a26a0049ac37d59cc61
  conll/test.tsv: 8f088ce45dc4746592188f9e69de3d89d87f3bb8f0ed8c4a287d018123fa148d
train: [conll/train.tsv]
dev: [conll/devel.tsv]
test: [conll/test.tsv]
