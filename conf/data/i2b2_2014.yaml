# i2b2 2014 de-identification: Stubbs and Uzuner, JBI 2015. Needs the n2c2 data use agreement.
name: i2b2_2014
shots: 5  # examples a class, or all; the default for shots=
unlabelled: 500  # unlabelled notes to learn from: a file, or a number of unused training rows
_target_: fewshot.data.corpora.licensed.load
corpus: i2b2_2014
apply: https://portal.dbmi.hms.harvard.edu/projects/n2c2-nlp/
path: null  # the folder of your copy; null looks under FEWSHOT_DATA
train: [training-PHI-Gold-Set1]  # the names that the training set may have in your copy
dev: [training-PHI-Gold-Set2]  # the names that the development set may have in your copy
test: [testing-PHI-Gold-fixed]  # the names that the test set may have in your copy
