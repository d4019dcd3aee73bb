"""Updates become commands here; nothing in this package sends a message itself."""
