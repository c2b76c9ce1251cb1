"""Training the reader, from a pretrained model of entailment."""
