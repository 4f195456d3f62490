"""The command line. Each module lists its commands in `COMMANDS`, and imports what is heavy only when one runs."""
