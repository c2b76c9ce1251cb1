"""Fitting subtitles to a reading speed."""
