"""How often each side wins with each line-up, in games between computer players."""
