"""The default tagger: logistic heads on frozen features, decoded by a CRF, with self-training. See docs/method.md."""
