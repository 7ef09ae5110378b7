"""Views of records and predictions: tables, plots and pages. Nothing here imports torch."""
