"""Wikitext to sections, in a fixed number of passes, so that time is linear however broken the markup is."""
