"""What speaks the Bot API: the client, its HTTP, the parsing of updates and member look-ups."""
