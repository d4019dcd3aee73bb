"""What games add up to: ratings of people, win rates of line-ups, and simulated games."""
