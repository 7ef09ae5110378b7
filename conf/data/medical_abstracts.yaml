# Medical Abstracts: Schopf, Braun and Matthes, NLPIR 2022. CC BY-SA 3.0.
name: medical_abstracts
shots: 8  # examples a class, or all; the default for shots=
unlabelled: 500  # unlabelled notes to learn from: a file, or a number of unused training rows
_target_: fewshot.data.corpora.public.load
corpus: medical_abstracts
url: https://raw.githubusercontent.com/sebischair/Medical-Abstracts-TC-Corpus/70a2d9106c724729be8b3c4ddb00d1b14ec300c8
sha256:
  medical_tc_test.csv: 1eecea73c9ecad292c55e10403bd139fab9580545d6878482997c5564d51ac05
train: [medical_tc_test.csv]
test_size: 500  # documents held out as the test set
columns: {text: medical_abstract, label: condition_label}
labels:
  "1": neoplasms
  "2": digestive system diseases
  "3": nervous system diseases
  "4": cardiovascular diseases
  "5": general pathological conditions
