"""Who won and lost a game, and what that does to their ratings. Pure."""
