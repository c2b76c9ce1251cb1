"""The reader: a small transformer that takes in two sentences at once."""
