# The keys that every preset of plm/ may set. A null leaves one to the checkpoint.
plm:
  name: null       # any Hub id or folder; null is the model's own default encoder
  cased: null      # whether the tokenizer keeps letter case
  pooling: null    # of a text's tokens: mean, cls, max or lasttoken
  prefix: null     # put before every text
  normalise: null  # whether a text's vector is made unit
  limit: null      # tokens in a window
