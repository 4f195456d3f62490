"""What turns written articles into fingerprints and pairs: a whole generation at once, or change by change."""
