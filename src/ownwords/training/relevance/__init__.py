"""Training the relevance model."""
