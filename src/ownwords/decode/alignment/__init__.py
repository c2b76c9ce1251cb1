"""Decoders of alignments. Here tokens are counted from 0, and a root has the head -1."""
