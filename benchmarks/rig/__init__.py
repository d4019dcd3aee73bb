"""What the speed benchmarks share: the stand-in, the bot in either time, and its users."""
