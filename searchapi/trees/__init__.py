"""Labelled category trees over a set of articles, as pure functions of their relatedness."""
