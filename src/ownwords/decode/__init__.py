"""Decoders: arrays of part scores in, the best structure out. They know nothing of text."""
