"""The default classifier; start from model.py."""
