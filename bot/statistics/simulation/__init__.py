"""Games without people, played in bulk to measure a line-up's balance."""
