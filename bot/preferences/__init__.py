"""What a group may set, and how a typed value is read. `catalogue` lists the settings."""
