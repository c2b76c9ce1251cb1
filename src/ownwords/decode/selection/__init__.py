"""One budget shared among the outputs of many sentences."""
