"""Two wordings of one thing, linked word by word."""
