defaults:
  - inference
  - _self_

checkpoint: ???  # a job's model/ folder
output: ???      # a folder, for numbered .txt files; or .xlsx, .csv, .tsv or .jsonl
keep: []         # columns to copy into an output table, unredacted
model:
  suspicion: null  # a word whose chance of being in an entity is above this is hidden, so lower hides more; null keeps the model's own
  threshold: null  # the review page marks a find whose score is under this as abstained; null keeps the model's own
