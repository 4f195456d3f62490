"""Rebuilds the shipped models from a folder of labelled data. Not part of the installed package."""
