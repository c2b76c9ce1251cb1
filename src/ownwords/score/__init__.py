"""Scorers: text in, arrays of part scores out."""
