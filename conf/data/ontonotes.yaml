# OntoNotes 5.0: Weischedel et al. 2013, as divided for CoNLL-2012. Needs a licence from the LDC.
name: ontonotes
shots: 5  # examples a class, or all; the default for shots=
unlabelled: 500  # unlabelled notes to learn from: a file, or a number of unused training rows
_target_: fewshot.data.corpora.ontonotes.load
corpus: ontonotes
apply: https://catalog.ldc.upenn.edu/LDC2013T19
path: null  # the folder of your copy; null looks under FEWSHOT_DATA
version: v4  # v4, as in the StructShot paper, or the larger v12
train: [train/data/english/annotations]  # the names that the training set may have in your copy
dev: [development/data/english/annotations]  # the names that the development set may have in your copy
test: [conll-2012-test/data/english/annotations, test/data/english/annotations]  # the names that the test set may have in your copy
