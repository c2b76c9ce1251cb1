"""Paths in any order, through several sentences."""
