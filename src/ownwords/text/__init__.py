"""Tokens with offsets, parses and rendering."""
