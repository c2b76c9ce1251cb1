"""The thesis's scorer: hashed feature templates, and a language model."""
