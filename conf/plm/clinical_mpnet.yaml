# Nine layers of MPNet under an adapter for tagging, which ships with the package; see docs/encoders.md.
name: clinical_mpnet
