"""What people ask of the index, and the web and command-line interfaces to it."""
