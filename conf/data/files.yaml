# Your own files, under your own terms.
name: files
shots: all  # examples a class, or all; the default for shots=
unlabelled: null  # unlabelled notes to learn from: a file, or a number of unused training rows
_target_: fewshot.data.corpora.files.load
train: null  # a labelled file or folder to learn from; evaluate leaves its rows out of the test set
test: null  # a labelled file or folder to score on; null cross-validates
dev: null  # a development file or folder; taggers draw their supports from it
text: null  # the column of notes; null finds it by its name
label: null  # the column of labels or spans, or [A,B] for a yes-or-no column a label
id: null  # the column of the notes' ids; null finds it by its name
group: null  # the column of patients; null finds it by its name
line: null  # the column of line numbers, where a note is split over rows; false reads each row as a note
encoding: null  # of the files, such as cp1250 or mac-roman; null detects it
empty_rows: null  # keep or skip the rows of a doccano export that have no annotation
