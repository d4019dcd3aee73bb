"""What each command, button and link does. `routes` lists them. None sends anything itself."""
