"""The larger encoder: RoBERTa with a model's own low-rank updates, in int8."""
