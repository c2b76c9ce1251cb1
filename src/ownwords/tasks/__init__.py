"""Each task joins a scorer, constraints and a decoder."""
