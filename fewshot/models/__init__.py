"""Few-shot methods, one to a file, and how they are built and saved."""
