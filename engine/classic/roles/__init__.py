"""A file for each classic role: its moves, their limits, and what is special about it."""
