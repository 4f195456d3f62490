"""The catalog, and the text and vector indices derived from it."""
