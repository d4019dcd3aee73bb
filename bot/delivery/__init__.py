"""The sender, which drains the outbox within Telegram's limits."""
