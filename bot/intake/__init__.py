"""The way in: Telegram's updates are filtered, batched and handed to their handlers."""
