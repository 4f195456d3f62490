"""Times mergewise and its peers side by side. Not part of the installed package."""
