# CoNLL-2003, English: Tjong Kim Sang and De Meulder 2003. The Reuters text needs an agreement with NIST.
name: conll2003
shots: 5  # examples a class, or all; the default for shots=
unlabelled: 500  # unlabelled notes to learn from: a file, or a number of unused training rows
_target_: fewshot.data.corpora.licensed.load
corpus: conll2003
apply: https://trec.nist.gov/data/reuters/reuters.html
path: null  # the folder of your copy; null looks under FEWSHOT_DATA
train: [eng.train, train.txt]  # the names that the training set may have in your copy
dev: [eng.testa, valid.txt, dev.txt]  # the names that the development set may have in your copy
test: [eng.testb, test.txt]  # the names that the test set may have in your copy
