"""What `/settings` shows: its menu, and the words for each setting and value."""
