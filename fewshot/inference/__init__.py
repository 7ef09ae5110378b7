"""`fewshot predict` and `fewshot redact` over files: chunks, shards and resuming."""
