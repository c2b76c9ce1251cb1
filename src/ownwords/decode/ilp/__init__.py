"""Integer linear programs on HiGHS, built from blocks of constraints, one block a file."""
