"""The learner of the alignment head."""
