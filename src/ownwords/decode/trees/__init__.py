"""Dependency trees, alone or together with a path."""
