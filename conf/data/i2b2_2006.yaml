# i2b2 2006 de-identification: Uzuner, Luo and Szolovits, JAMIA 2007. Needs the n2c2 data use agreement.
name: i2b2_2006
shots: 5  # examples a class, or all; the default for shots=
unlabelled: 500  # unlabelled notes to learn from: a file, or a number of unused training rows
_target_: fewshot.data.corpora.licensed.load
corpus: i2b2_2006
apply: https://portal.dbmi.hms.harvard.edu/projects/n2c2-nlp/
path: null  # the folder of your copy; null looks under FEWSHOT_DATA
train: [deid_surrogate_train_all_version2.xml]  # the names that the training set may have in your copy
test: [deid_surrogate_test_all_groundtruth_version2.xml]  # the names that the test set may have in your copy
