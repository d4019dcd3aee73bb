"""The people, the clock and the chats around one game. Pure: no I/O and no wording."""
