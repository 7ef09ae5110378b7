"""The default classifier: ridge regression on frozen features, with self-training. See docs/method.md."""
