"""Shortening a text by deleting words."""
