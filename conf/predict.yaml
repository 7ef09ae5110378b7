defaults:
  - inference
  - _self_
  - encoder
  - plm: auto

output: ???       # .xlsx, .csv, .tsv or .jsonl; for spans also .conll, or a folder for brat
checkpoint: null  # a job's model/ folder
labels: null      # in place of a checkpoint: [a,b] are yes-or-no questions, and [a,b,none] exclusive classes
rows: notes       # the table has a row for each of: notes, patients or (with a tagger) mentions
patient: null     # the column of patients; null finds it by its name
by: null          # with rows=patients, the notes that decide: any or latest; null is any
date: null        # with by=latest, the column of the notes' dates; null finds it by its name
date_order: null  # dmy, mdy or ymd, for dates such as 03/04/21; null tells it from the column
cues: null        # with labels or rows=mentions, a YAML file of your own cues and section titles
model:
  threshold: null  # an answer whose confidence is under this is marked as abstained; null keeps the model's own
  cutoff: null     # the probability from which a class is given: one number, or {class:number}; null keeps the model's own
