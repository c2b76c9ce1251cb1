"""Word files: the text of the body with its offsets, and cuts as tracked changes."""
