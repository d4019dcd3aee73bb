"""A file for each ranked role: its moves, their limits and their effects."""
