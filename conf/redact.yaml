defaults:
  - inference
  - _self_

output: ???       # a folder, for numbered .txt files; or .xlsx, .csv, .tsv or .jsonl
keep: []          # columns to copy into an output table, unredacted
patient: null     # the column of patients' ids; null finds it by its name
identifiers: []   # columns with the patient's own name, number or address, which are hidden wherever they stand
keep_words: []    # words and phrases to leave, or a file with one on each line
hide_words: []    # likewise, those to hide wherever they stand
caution: 0.5      # from 0 to 1: higher misses less, and hides more other text
checkpoint: null  # a job's model/ folder: your own tagger, whose finds add to the built-in ones
detector: null    # a token-classification checkpoint, by its Hub id or folder, as a further detector
replace: mask     # mask gives [NAME]; surrogate gives invented names and numbers, and shifted dates
key: null         # the file of the surrogates' secret, made if there is none; null is redact.key beside the output
date_order: null  # mdy or dmy, for shifting a date such as 03/04/21; null goes by the input's other dates
model:
  suspicion: null  # your tagger hides a word whose chance of being in an entity is above this; null keeps its own
  threshold: null  # the review page marks a find whose score is under this as abstained; null keeps your tagger's own
