"""Subtitle files. A reader finds where each part of a cue stands, so nothing else is touched."""
