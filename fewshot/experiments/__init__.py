"""`fewshot train` and `fewshot evaluate`: a config becomes a job's record."""
