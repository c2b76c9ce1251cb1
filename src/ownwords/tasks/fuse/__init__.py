"""Several sentences about one thing, as one."""
