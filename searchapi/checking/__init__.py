"""Checking the files of a docs repository against the index, without storing them."""
