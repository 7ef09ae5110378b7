# MEDDOCAN: Marimon et al., IberLEF 2019; (c) Secretaría de Estado para el Avance Digital. CC BY 4.0.
name: meddocan
shots: 5  # examples a class, or all; the default for shots=
unlabelled: 500  # unlabelled notes to learn from: a file, or a number of unused training rows
_target_: fewshot.data.corpora.public.load
corpus: meddocan
url: https://github.com/PlanTL-GOB-ES/SPACCC_MEDDOCAN/archive/783a6df385c975b328c99bcffb54196a9ba4078a.tar.gz
sha256:
  corpus/train/xml/*.xml: 32571bddfa658127ac71e835636eabdcfb4d9db2756151e2b5affb4b0c146050
  corpus/dev/xml/*.xml: 21cba4837776a3eb70a93fea4266c0439d0211253a0e92749a4d73c1b6b434b7
  corpus/test/xml/*.xml: 97d87ed74bfaedeea6fe4d741e22e1ff4ba872912201f1dda2a8c09768f005d0
train: [corpus/train/xml]
dev: [corpus/dev/xml]
test: [corpus/test/xml]
