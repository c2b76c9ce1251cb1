"""The learner of the head that edits, and of its confidence."""
