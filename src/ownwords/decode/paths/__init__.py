"""Paths that keep the input's order, over a lattice of the outputs that the clauses allow."""
