"""Markup to sections, links and words."""
