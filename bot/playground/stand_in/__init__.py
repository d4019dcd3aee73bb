"""The stand-in for Telegram: its Bot API, and the people and groups behind it."""
