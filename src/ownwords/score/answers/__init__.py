"""The relevance model: which sentences answer a question, and with which words."""
