"""Readers that turn dumps, files, folders and servers into articles."""
