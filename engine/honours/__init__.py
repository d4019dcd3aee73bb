"""Honours: deeds that a table would talk about, found in a finished game's events."""
