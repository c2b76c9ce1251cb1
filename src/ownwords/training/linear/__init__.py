"""The learners of the thesis's linear models. They need no PyTorch."""
