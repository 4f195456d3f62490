"""Which articles should be merged, and why."""
