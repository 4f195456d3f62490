"""Articles in, searchable and matched out."""
