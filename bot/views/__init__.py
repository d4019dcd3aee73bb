"""Events and legal moves as text and keyboards. Pure."""
