defaults:
  - common
  - protocol
  - data: files
  - _self_

checkpoint: ???  # a job's model/ folder
review: null     # an HTML file to write for reviewing the predictions; it holds the text
model:
  threshold: null  # an answer whose confidence is under this is marked as abstained; null keeps the model's own
