"""The reader for classes that a text has as a whole, such as its topic."""
