"""The learner of the fusion head."""
