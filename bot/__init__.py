"""The Telegram moderator: everything between an update and a message, except the rules."""
