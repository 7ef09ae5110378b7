defaults:
  - common
  - protocol
  - data: files
  - _self_

checkpoint: null   # a job's model/ folder; null scores the built-in redaction
review: null       # an HTML file to write for reviewing the predictions; it holds the text
sensitivity: null  # such as 0.95: find each class's cut-off that reaches it
model:
  threshold: null  # an answer whose confidence is under this is marked as abstained; null keeps the model's own
  cutoff: null     # the probability from which a class is given: one number, or {class:number}; null keeps the model's own
