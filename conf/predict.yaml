defaults:
  - common
  - _self_

checkpoint: ???  # a job's model/ folder
input: ???       # a table, an annotation export or a folder of notes
output: ???      # .csv, .tsv or .jsonl; for spans also .conll, or a folder for brat
review: null     # an HTML file to write for reviewing the results; it holds the text
text: null       # the column of notes; null finds it by its name
id: null         # the column of the notes' ids; null finds it by its name
line: null       # the column of line numbers, where a note is split over rows; false reads each row as a note
encoding: null   # of the input, such as cp1250 or mac-roman; null detects it
# To share the work among jobs: -m shards=4 shard=0,1,2,3
shards: 1
shard: null

hydra:
  run:
    # Nothing is written there.
    dir: .
