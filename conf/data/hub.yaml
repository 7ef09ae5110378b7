# A corpus on the Hugging Face Hub; its card gives the credit and licence.
name: hub
shots: 8  # examples a class, or all; the default for shots=
unlabelled: 500  # unlabelled notes to learn from: a file, or a number of unused training rows
_target_: fewshot.data.corpora.hub.load
id: null  # the corpus, as OWNER/NAME
config: null  # its configuration, if it has several
revision: null  # a commit, tag or branch
train: train  # the name of the training split
test: test  # the name of the test split; null cross-validates
dev: null  # the name of the development split
text: null  # the column of notes; null finds it by its name
label: null  # the column of labels or spans, or [A,B] for a yes-or-no column a label
group: null  # the column of patients; null finds it by its name
tokens: tokens  # for tagging, the column of words
tags: ner_tags  # for tagging, the column of their tags
