"""Weights & Biases: a job's run, and the dashboard that compares runs."""
