defaults:
  - common
  - _self_

checkpoint: ???  # a job's model/ folder
input: ???       # a table, an annotation export or a folder of notes
output: ???      # .csv, .tsv or .jsonl; for spans also .conll, or a folder for brat
review: null     # an HTML file to write for reviewing the results; it holds the text
# Columns; null finds each by its name.
text: null
id: null
# To share the work among jobs: -m shards=4 shard=0,1,2,3
shards: 1
shard: null

hydra:
  run:
    # Nothing is written there.
    dir: .
