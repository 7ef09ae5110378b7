"""Predictions become scores, intervals and tests of significance."""
