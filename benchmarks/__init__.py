"""Measurements of speed, of balance and of the ratings. None of them is part of the bot."""
