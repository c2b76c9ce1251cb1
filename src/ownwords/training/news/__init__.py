"""The learner of the head for news and headlines."""
