"""A file for each quick role: its moves, their limits and their effects."""
