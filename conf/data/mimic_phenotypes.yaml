# Phenotype annotations of MIMIC-III notes: Moseley et al. 2020. Needs credentialed access at PhysioNet.
name: mimic_phenotypes
shots: 8  # examples a class, or all; the default for shots=
unlabelled: 500  # unlabelled notes to learn from: a file, or a number of unused training rows
_target_: fewshot.data.corpora.mimic.load
corpus: mimic_phenotypes
apply: https://physionet.org/content/phenotype-annotations-mimic/
path: null  # the folder of your copy; null looks under FEWSHOT_DATA
notes: null  # NOTEEVENTS.csv[.gz], if it is not under path
test_share: 0.33  # the share of the notes held out as the test set
labels:
  ADVANCED.CANCER: advanced cancer
  ADVANCED.HEART.DISEASE: advanced heart disease
  ADVANCED.LUNG.DISEASE: advanced lung disease
  CHRONIC.PAIN.FIBROMYALGIA: chronic pain or fibromyalgia
