# Pathology reports of The Cancer Genome Atlas: Kefeli, Berkowitz, Acitores Cortina, Tsang and Tatonetti,
# Nature Communications 2024. MIT.
name: tcga
shots: 8  # examples a class, or all; the default for shots=
unlabelled: 200  # unlabelled notes to learn from: a file, or a number of unused training rows
_target_: fewshot.data.corpora.tcga.load
question: nodes  # nodes: lymph node metastasis against none; stage: pT1 to pT4
corpus: tcga
url: https://raw.githubusercontent.com/tatonetti-lab/tnm-stage-classifier/6db2e475a3ce64e88a2889172ea08d82082b2228
sha256:
  Demo/T14_test.csv: 9200b48210adb9d9b6bcdbadabdc5e310777716ae99eb297180e59106d3d3320
  TCGA_Metadata/TCGA_N03_patients.csv: 5d659d23570fdd67dfe7bfe42991d16fa0b9f58e13afab2d626fbbd2e1ca274a
test_size: 400  # documents held out as the test set
