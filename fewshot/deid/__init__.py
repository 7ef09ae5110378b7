"""De-identification: detect identifiers, resolve overlaps, replace."""
