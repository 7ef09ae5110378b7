# MACCROBAT: Caufield et al. 2019, from a third party's copy that states no licence; reported as CC BY 4.0.
name: maccrobat
shots: 5  # examples a class, or all; the default for shots=
unlabelled: 500  # unlabelled notes to learn from: a file, or a number of unused training rows
_target_: fewshot.data.corpora.public.load
corpus: maccrobat
url: https://github.com/itsKaushik05/MedNer/archive/eadb31613050f3c7510ca66ff140d99e312100e4.tar.gz
sha256:
  dataset/*.txt: fa2c73025a63e75a530b6785519423d19683a530db5f2361bce9d3cc250b7623
  dataset/*.ann: 0ce1f9acad5bc09de4e539ae9a2d670f249d5d881ff79bc54ca3ce3cd6017ea6
train: [dataset]
test_size: 60  # documents held out as the test set
