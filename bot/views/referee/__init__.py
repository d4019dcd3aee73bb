"""What a referee sees in private: his pages, and the panel of the story and its report."""
