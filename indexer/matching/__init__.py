"""Candidates, measures, the merge model and pairs."""
