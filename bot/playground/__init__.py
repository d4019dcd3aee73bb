"""A local stand-in for Telegram, and the ways to play on it: tests, the demo and a web page."""
