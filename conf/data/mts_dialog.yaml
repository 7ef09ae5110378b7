# MTS-Dialog: Ben Abacha, Yim, Fan and Lin, EACL 2023. CC BY 4.0.
name: mts_dialog
shots: 8  # examples a class, or all; the default for shots=
unlabelled: 500  # unlabelled notes to learn from: a file, or a number of unused training rows
_target_: fewshot.data.corpora.public.load
corpus: mts_dialog
url: https://raw.githubusercontent.com/abachaa/MTS-Dialog/3ff0801933608d6f570468c13125125fb5cabdea
sha256:
  Main-Dataset/MTS-Dialog-TrainingSet.csv: 65a28681dd59fc159681ea026e44610f2af7bc64a0e7f892d763eb03d9f503dc
  Main-Dataset/MTS-Dialog-ValidationSet.csv: 227206520c4534381c0d7fba6d3f09319a9af5a6d9603a93c0341af1198e3958
  Main-Dataset/MTS-Dialog-TestSet-1-MEDIQA-Chat-2023.csv: b4d38dd2c99b2e9860099abcf653f1e0f3e9b69f9fcc45be2a2699b37a4d2f37
  Main-Dataset/MTS-Dialog-TestSet-2-MEDIQA-Sum-2023.csv: 226644466ed3af82382b327a3e684aab70aa605b96cfd93b04f584f1826ab1a6
train: [Main-Dataset/MTS-Dialog-TrainingSet.csv, Main-Dataset/MTS-Dialog-ValidationSet.csv]
test:
  - Main-Dataset/MTS-Dialog-TestSet-1-MEDIQA-Chat-2023.csv
  - Main-Dataset/MTS-Dialog-TestSet-2-MEDIQA-Sum-2023.csv
columns: {text: section_text, label: section_header}
labels:  # the other ten sections have too few examples
  FAM/SOCHX: family and social history
  GENHX: history of present illness
  PASTMEDICALHX: past medical history
  ROS: review of systems
  CC: chief complaint
  ASSESSMENT: assessment
  MEDICATIONS: medications
  PASTSURGICAL: past surgical history
  ALLERGY: allergies
  EXAM: physical examination
