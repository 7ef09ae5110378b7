# Chia: Kury et al., Scientific Data 2020, from a third party's copy that states no licence; reported as CC BY 4.0.
name: chia
shots: 5  # examples a class, or all; the default for shots=
unlabelled: 500  # unlabelled notes to learn from: a file, or a number of unused training rows
_target_: fewshot.data.corpora.chia.load
corpus: chia
url: https://github.com/Vidhate/CHIA-NER-RE/archive/ed84384ba70275eac69d273eb5325b321cda1c72.tar.gz
sha256:
  chia_without_scope/*.txt: 76e818598d57ddf736b39ae51a9bf80503c189f5a35983eaa7365c8beacc7470
  chia_without_scope/*.ann: 8afac6906f470847be497d4de9252ccc2d9732da9ce8a7ca132b2af0d300f970
test_size: 1000  # criteria held out as the test set, by whole trials
