"""The HTTP server and its playground. They need the `serve` extra."""
