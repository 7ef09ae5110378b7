# ASQ-PHI: Weatherhead, Golovko and McCaffrey, Data in Brief 2026. MIT. Written and labelled by GPT-4o.
name: asq_phi
shots: 5  # examples a class, or all; the default for shots=
unlabelled: 500  # unlabelled notes to learn from: a file, or a number of unused training rows
_target_: fewshot.data.corpora.asq_phi.load
corpus: asq_phi
url: https://raw.githubusercontent.com/JamesWeatherhead/asq-phi/0142713601188362c6ea9f18a49c8dce9eb43c29
sha256:
  data/synthetic_clinical_queries.txt: cf00e424b8d2347d019f9f34e2ad1510cb4d853605410f8314bef44df8021fc8
test_size: 400  # documents held out as the test set
