"""A host's own set-up: its menu, the casting, and what is said of a file."""
