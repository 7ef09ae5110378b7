"""The reader for classes that one sentence decides, such as a finding."""
