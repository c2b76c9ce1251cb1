"""Fitting whole documents to one budget."""
