"""The way in: Telegram's updates, due timers and news of deliveries become work on games."""
