# The keys that predict and redact share.
defaults:
  - common
  - _self_

input: ???      # a table, an annotation export or a folder of notes
review: null    # an HTML file to write for reviewing the results; it holds the text
text: null      # the column of notes; null finds it by its name
id: null        # the column of the notes' ids; null finds it by its name
line: null      # the column of line numbers, where a note is split over rows; false reads each row as a note
encoding: null  # of the input, such as cp1250 or mac-roman; null detects it
shards: 1       # the number of jobs that share the work, as in -m shards=4 shard=0,1,2,3
shard: null     # this job's share, from 0

hydra:
  run:
    # Nothing is written there.
    dir: .
